// Package portfolio finds a wallet's thrones, fees, stakes and coalitions.
//
// The contracts keep no index by wallet, since stakers would pay for it, so the lens searches. One request covers
// the first 400 tickers, the latest thousand challenges and the latest 500 coalitions. Search covers the rest, once, and
// what it finds is then read by name in that same one request.
package portfolio

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/hook"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/coalition"
)

// The lens's limits for one call.
const (
	tickersPerScan    = 400
	challengesPerScan = 1000
)

// Holding is a throne that the wallet holds, or one whose token it is still owed.
type Holding struct {
	lens.Holding
	Evidence chain.Citation
}

// Stake is a challenge from which the wallet has yet to claim.
type Stake struct {
	lens.ChallengeRow
	Evidence chain.Citation
}

// Portfolio is a wallet's part in the Throne at one block.
type Portfolio struct {
	Wallet   common.Address
	Holdings []Holding
	Stakes   []Stake // newest first
	OwedETH  uint256.Int
	Evidence chain.Citation // of OwedETH
	// Coalitions are those in which the wallet has something to claim, to wait for or to earn, newest first.
	Coalitions []Membership
	// Self is set if the address is no wallet, but a coalition.
	Self *coalition.Row
	// Rest is where Search must go on from.
	Rest Frontier
}

// Read reads a wallet's portfolio in one request, with what Search has found.
func Read(ctx context.Context, r chain.Reader, file *deployment.File, wallet common.Address, found Found) (*Portfolio, error) {
	var (
		batch chain.Batch
		view  = lens.At(file.Lens)
		state lens.Context
		held  lens.HoldingsResult
		bets  lens.StakesResult
	)
	chain.Into(&batch, &state, view.Context())
	heldResult := chain.Into(&batch, &held, view.Holdings(wallet, amount.New(0), amount.New(tickersPerScan)))
	betsResult := chain.Into(&batch, &bets, view.Stakes(wallet, amount.New(0), amount.New(challengesPerScan)))
	further := found.add(&batch, file, wallet)
	coalitions := found.addCoalitions(&batch, file, wallet)
	if _, err := r.Read(ctx, &batch); err != nil {
		return nil, err
	}

	p := &Portfolio{
		Wallet: wallet, OwedETH: held.OwedEth, Evidence: heldResult.Citation(),
		Rest: Frontier{NextTicker: held.Next.Uint64(), Tickers: state.TickerCount, NextChallenge: bets.NextID.Uint64()},
	}
	for i := range held.Rows {
		p.addHolding(&held.Rows[i], heldResult.Citation())
	}
	for i := range bets.Rows {
		p.addStake(&bets.Rows[i], betsResult.Citation())
	}
	coalitions(p)
	return p, further(p)
}

// add puts the reads of what was found into a batch, and returns the function that enters their results.
func (f Found) add(batch *chain.Batch, file *deployment.File, wallet common.Address) func(*Portfolio) error {
	view := lens.At(file.Lens)
	var (
		pages  []chain.Result[[]lens.TickerRow]
		owed   = make([]chain.Result[uint256.Int], len(f.tokens))
		stakes = make([]chain.Result[lens.ChallengeRow], len(f.challenges))
	)
	for tickers := range slices.Chunk(f.tickers, throne.MaxRows) {
		pages = append(pages, chain.Add(batch, view.TickerRows(tickers)))
	}
	for i, token := range f.tokens {
		owed[i] = chain.Add(batch, hook.At(file.Hook).CrownOwed(wallet, token))
	}
	for i, id := range f.challenges {
		stakes[i] = chain.Add(batch, view.Challenge(amount.New(id), wallet))
	}

	return func(p *Portfolio) error {
		for i, page := range pages {
			rows, err := page.Get()
			for j := 0; err == nil && j < len(rows) && i*throne.MaxRows+j < len(owed); j++ {
				result, holding := owed[i*throne.MaxRows+j], lens.Holding{Row: rows[j]}
				holding.OwedToken, err = result.Get()
				p.addHolding(&holding, result.Citation())
			}
			if err != nil {
				return err
			}
		}
		for _, result := range stakes {
			row, err := result.Get()
			if err != nil {
				return err
			}
			p.addStake(&row, result.Citation())
		}
		return nil
	}
}

func (p *Portfolio) addHolding(h *lens.Holding, evidence chain.Citation) {
	for i := range p.Holdings {
		if p.Holdings[i].Row.Info.Ticker == h.Row.Info.Ticker {
			return
		}
	}
	if h.Row.Info.Holder == p.Wallet || !h.OwedToken.IsZero() {
		p.Holdings = append(p.Holdings, Holding{*h, evidence})
	}
}

func (p *Portfolio) addStake(row *lens.ChallengeRow, evidence chain.Citation) {
	for i := range p.Stakes {
		if p.Stakes[i].Info.ID == row.Info.ID {
			return
		}
	}
	if throne.Unclaimed(row) {
		p.Stakes = append(p.Stakes, Stake{*row, evidence})
	}
}

// Totals adds up the ETH that the wallet can claim at a time, from fees, stakes and coalitions, and what it has staked
// that is still locked.
func (p *Portfolio) Totals(now uint64) (claimable, locked uint256.Int, err error) {
	var stakes throne.Tally
	for i := range p.Stakes {
		if err := stakes.Add(&p.Stakes[i].ChallengeRow, now); err != nil {
			return claimable, locked, err
		}
	}
	claimable, err = amount.Add(p.OwedETH, stakes.Claimable)
	locked = stakes.Locked
	for i := 0; err == nil && i < len(p.Coalitions); i++ {
		var claim coalition.Claim
		if row := &p.Coalitions[i].Row; !row.Due(now) {
			locked, err = amount.Add(locked, row.ViewerStake)
		} else if claim, err = row.Claim(); err == nil {
			claimable, err = amount.Add(claimable, claim.AllETH())
		}
	}
	return claimable, locked, err
}
