// Package status is a ticker's page as data, for the CLI and for agents.
package status

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
)

// Report is a ticker at one block. Amounts are decimal strings of base units, times are Unix seconds
// and addresses carry their checksum.
type Report struct {
	ChainID uint64 `json:"chainId"`
	Block   uint64 `json:"block"`
	Time    uint64 `json:"time"`

	Symbol string        `json:"symbol"`
	Ticker common.Hash   `json:"ticker"`
	Token  Token         `json:"token"`
	Pool   *Pool         `json:"pool"`
	Links  []throne.Link `json:"links"`
	Asset  swap.Asset    `json:"-"`

	Controller  string `json:"controller"`
	Beneficiary string `json:"beneficiary"`
	Accrued     Pair   `json:"accrued"`
	Claimed     Pair   `json:"claimed"`

	Phase       throne.Stage `json:"phase"`
	PhaseEndsAt uint64       `json:"phaseEndsAt,omitempty"`
	Challenge   *Challenge   `json:"challenge"` // the live one

	ReignCount           uint64      `json:"reignCount"`
	ChallengeCount       uint64      `json:"challengeCount"`
	TotalChallengerStake amount.JSON `json:"totalChallengerStake"`
	TotalReigningStake   amount.JSON `json:"totalReigningStake"`
	Reigns               []Reign     `json:"reigns"` // the latest throne.PageSize, newest first
}

// Token is what a token says of itself, which is untrusted. What it does not say is null or empty.
type Token struct {
	Address     string       `json:"address"`
	Name        string       `json:"name"`
	Decimals    *uint8       `json:"decimals"`
	TotalSupply *amount.JSON `json:"totalSupply"`
}

// Pool is the ticker's one pool.
type Pool struct {
	ID       common.Hash `json:"id"`
	CutBps   uint16      `json:"cutBps"`
	Launched bool        `json:"launched"` // false for a token that was registered directly
}

// Pair is an amount in each of the pool's currencies.
type Pair struct {
	ETH   amount.JSON `json:"eth"`
	Token amount.JSON `json:"token"`
}

// Challenge is a challenge that is not finalized.
type Challenge struct {
	ID              uint64      `json:"id"`
	Candidate       string      `json:"candidate"`
	ChallengerStake amount.JSON `json:"challengerStake"`
	ReigningStake   amount.JSON `json:"reigningStake"`
	Quorum          amount.JSON `json:"quorum"`
	ChallengerWins  bool        `json:"challengerWins"`
	Verdict         string      `json:"verdict"`
	ToFlip          amount.JSON `json:"toFlip"`
	ToHold          amount.JSON `json:"toHold"`
	OpenedAt        uint64      `json:"openedAt"`
	Deadline        uint64      `json:"deadline"`
	FinalizableAt   uint64      `json:"finalizableAt"`
}

// Reign is a line of the dynasty log.
type Reign struct {
	Number     uint64 `json:"number"` // from 1
	Controller string `json:"controller"`
	From       uint64 `json:"from"`
	To         uint64 `json:"to,omitempty"`
	EndedBy    uint64 `json:"endedBy,omitempty"` // the challenge that won
	Earned     Pair   `json:"earned"`
}

// Read reports on the ticker whose symbol was typed.
func Read(ctx context.Context, r chain.Reader, file *deployment.File, typed string) (*Report, error) {
	symbol, err := throne.ParseSymbol(typed)
	if err != nil {
		return nil, err
	}
	t, err := throne.ReadTicker(ctx, r, file, symbol, common.Address{})
	if err == nil {
		err = t.MustExist(symbol)
	}
	if err != nil {
		return nil, err
	}

	phase := t.Phase(t.Head.Time)
	report := &Report{
		ChainID: t.Head.ChainID, Block: t.Head.Number, Time: t.Head.Time,
		Symbol: symbol, Ticker: t.Info.Ticker, Token: tokenOf(t), Links: t.Links(file), Asset: t.Asset(),
		Controller: t.Info.Holder.Hex(), Beneficiary: t.Info.Holder.Hex(),
		Accrued: pair(t.EthFees.Accrued, t.TokenFees.Accrued),
		Claimed: pair(throne.Claimed(&t.EthFees), throne.Claimed(&t.TokenFees)),
		Phase:   phase.Stage, PhaseEndsAt: phase.Until,
		ReignCount: t.Info.ReignCount, ChallengeCount: t.Info.ChallengeCount,
		TotalChallengerStake: amount.JSON(t.Info.TotalChallengerStake), TotalReigningStake: amount.JSON(t.Info.TotalReigningStake),
	}
	if t.Pool.Exists {
		report.Pool = &Pool{t.Pool.ID, t.Pool.CutBps, t.Pool.Locked.Launched}
	}
	for _, row := range t.Reigns {
		reign := row.Reign
		report.Reigns = append(report.Reigns,
			Reign{row.Index + 1, reign.Controller.Hex(), reign.From, reign.To, reign.EndedBy, pair(row.EarnedEth, row.EarnedToken)})
	}
	if phase.Contested() {
		report.Challenge, err = challengeOf(t.Latest(), t.Head.Time)
	}
	return report, err
}

func pair(eth, token uint256.Int) Pair { return Pair{amount.JSON(eth), amount.JSON(token)} }

func tokenOf(t *throne.Ticker) Token {
	token := Token{Address: t.Info.Token.Hex(), Name: t.Token.Name}
	if t.Token.DecimalsOk {
		token.Decimals = &t.Token.Decimals
	}
	if t.Token.TotalSupplyOk {
		token.TotalSupply = (*amount.JSON)(&t.Token.TotalSupply)
	}
	return token
}

func challengeOf(c *lens.ChallengeInfo, now uint64) (*Challenge, error) {
	result, err := settle.Settle(throne.Totals(c))
	if err != nil {
		return nil, err
	}
	return &Challenge{
		ID: c.ID, Candidate: c.Candidate.Hex(),
		ChallengerStake: amount.JSON(c.ChallengerStake), ReigningStake: amount.JSON(c.ReigningStake),
		Quorum: amount.JSON(amount.New(settle.QuorumWei)), ChallengerWins: result.Winner == settle.Challenger,
		Verdict: result.Report(now, c.Deadline), ToFlip: amount.JSON(result.ToFlip), ToHold: amount.JSON(result.ToHold),
		OpenedAt: c.OpenedAt, Deadline: c.Deadline, FinalizableAt: c.FinalizableAt,
	}, nil
}
