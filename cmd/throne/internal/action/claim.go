package action

import (
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/throne/internal/reading"
	"throne/wasm/swap"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/coalition"
	"throne/wasm/throne/portfolio"
	"throne/wasm/wallet"
)

var exceptParam = Param{"except", "TICKER", "leave out the token fees and coalitions of this ticker, whose token may block them", List}

var claimActions = []Action{
	{
		"claim", "Claim all the stakes and fees that a wallet can, finalizing where needed",
		[]string{"", "--to 0x… --except GOLD"}, []Param{payeeParam, exceptParam}, claimAll,
	},
	{"claim-treasury", "Pay the treasury its part of lost stakes; anyone may", []string{""}, nil, claimTreasury},
}

// The kinds of Claim.
const (
	StakesClaim = "claim-stakes"
	FeesClaim   = "claim-fees"
)

// A Claim is one call that pays a wallet.
type Claim struct {
	Kind string
	// Of tells it from the others of its kind, and Name does so in words.
	Of, Name string
	// Symbol is the ticker whose token it moves, if any.
	Symbol   string
	Unvetted bool
	// OnlyETH is what a claim of fees pays, if that is all in ETH.
	OnlyETH uint256.Int
	Intent  wallet.Intent
}

// Claims lists all that a wallet can claim now, to be paid to another or, if that is zero, to itself.
// Overflow means that more will be found once these are claimed.
func Claims(ctx context.Context, source reading.Source, owner, to common.Address) (claims []Claim, overflow bool, err error) {
	held, head, overflow, err := source.Holdings(ctx, owner)
	if err != nil {
		return nil, false, err
	}
	actions := throne.Actions{Chain: source.Chain, Deployment: source.Deployment}
	var tally throne.Tally
	for i := range held.Stakes {
		if err := tally.Add(&held.Stakes[i].ChallengeRow, head.Time); err != nil {
			return nil, false, err
		}
	}
	for ids := range slices.Chunk(tally.Due, throne.MaxClaims) {
		claims = append(claims, Claim{Kind: StakesClaim, Of: fmt.Sprint(ids), Name: text.Count(len(ids), "stake"), Intent: actions.ClaimStakes(ids, to)})
	}
	if !held.OwedETH.IsZero() {
		claims = append(claims, Claim{Kind: FeesClaim, Of: "ETH", Name: "the ETH fees", OnlyETH: held.OwedETH, Intent: actions.ClaimFees(swap.ETH, to)})
	}
	for i := range held.Holdings {
		if h := &held.Holdings[i]; !h.OwedToken.IsZero() {
			symbol, token := h.Row.Info.Symbol, throne.AssetOf(&h.Row.Info, &h.Row.Token)
			claims = append(claims, Claim{
				Kind: FeesClaim, Of: token.Address.Hex(), Name: "the $" + symbol + " fees", Symbol: symbol, Unvetted: !h.Row.Launched, Intent: actions.ClaimFees(token, to),
			})
		}
	}
	shares, err := coalitionClaims(coalition.Actions(actions), held.Coalitions, to, head.Time)
	return append(claims, shares...), overflow, err
}

func coalitionClaims(actions coalition.Actions, memberships []portfolio.Membership, to common.Address, now uint64) (claims []Claim, err error) {
	for i := range memberships {
		m := &memberships[i]
		due, err := m.Claim()
		if err != nil {
			return nil, err
		}
		if !m.Due(now) || due.Empty() {
			continue
		}
		claim := Claim{
			Kind: FeesClaim, Of: m.Coalition.Hex(), Name: "from the coalition " + m.Coalition.Hex(), Symbol: m.Challenge.Symbol,
			Intent: actions.Claim(m.Coalition, "", coalition.Everything, to),
		}
		if due.HasStake {
			claim.Kind = StakesClaim
		} else if due.Token.IsZero() {
			claim.OnlyETH = due.ETH
		}
		claims = append(claims, claim)
	}
	return claims, nil
}

func claimAll(ctx context.Context, r *Request) (intents []wallet.Intent, err error) {
	to, err := r.recipient(payeeParam)
	if err != nil {
		return nil, err
	}
	except := make([]string, len(r.Values[exceptParam.Name]))
	for i, typed := range r.Values[exceptParam.Name] {
		if except[i], err = throne.ParseSymbol(typed); err != nil {
			return nil, r.blame(exceptParam, err)
		}
	}
	claims, overflow, err := Claims(ctx, r.Source, r.From, to)
	if err != nil {
		return nil, err
	}
	if overflow {
		r.warnings = append(r.warnings, reading.TooMany)
	}
	r.advice = map[int]string{}
	for _, claim := range claims {
		if slices.Contains(except, claim.Symbol) {
			continue
		}
		if claim.Symbol != "" {
			r.advice[len(intents)] = fmt.Sprintf("if you cannot claim %s, add %s %s to claim the rest", claim.Name, r.Label(exceptParam), claim.Symbol)
		}
		intents = append(intents, claim.Intent)
	}
	if len(intents) == 0 {
		return nil, fmt.Errorf("%[1]s has nothing to claim now: throne portfolio %[1]s shows what is locked", r.From)
	}
	return intents, nil
}

func claimTreasury(_ context.Context, r *Request) ([]wallet.Intent, error) {
	return one(r.throne().ClaimTreasury())
}
