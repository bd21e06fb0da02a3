package coalition

import (
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/factory"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
)

// errNoBalance is why a token's income is unknown.
var errNoBalance = errors.New("the token does not give a usable balance, so its part of the income is unknown")

// Row is a coalition at one block, with one wallet's part in it.
type Row struct {
	factory.CoalitionRow
	Viewer common.Address
}

// Find returns the coalition at an address among a ticker's, which were read for viewer, or nil.
func Find(t *throne.Ticker, address, viewer common.Address) *Row {
	for i := range t.Coalitions {
		if t.Coalitions[i].Coalition == address {
			return &Row{t.Coalitions[i], viewer}
		}
	}
	return nil
}

// Info is the challenge that the coalition was made for.
func (r *Row) Info() *lens.ChallengeInfo { return (*lens.ChallengeInfo)(&r.Challenge) }

// Totals is the coalition's terms and totals.
func (r *Row) Totals() *Coalition {
	return &Coalition{uint64(r.State.FeeBps), r.State.Goal, r.State.Staked, r.State.TotalShares}
}

// Own is the viewer's part.
func (r *Row) Own() *Member {
	return &Member{r.ViewerStake, r.ViewerShares, r.Viewer == r.State.Organiser}
}

// Part is the viewer's part of the income.
func (r *Row) Part() Part { return r.Totals().Part(r.Own()) }

// IsMember reports whether the viewer has joined.
func (r *Row) IsMember() bool { return !r.ViewerStake.IsZero() }

// Asset is the token whose books the row has.
func (r *Row) Asset() swap.Asset {
	return throne.AssetOf(&lens.TickerInfo{Token: r.Token.Token, Symbol: r.Token.Symbol},
		&lens.TokenFacts{Decimals: r.Token.Decimals, DecimalsOk: r.Token.DecimalsOk})
}

// Room is what the coalition may still take, while staking lasts.
func (r *Row) Room() uint256.Int { return r.Totals().Room(r.Challenge.ReigningStake) }

// Scenario is the viewer's joining with a stake at a time.
func (r *Row) Scenario(stake uint256.Int, now uint64) Scenario {
	left := min(r.State.Deadline-min(now, r.State.Deadline), settle.Window)
	return Scenario{Totals: throne.Totals(r.Info()), Coalition: *r.Totals(), Own: *r.Own(), SecondsLeft: left, Stake: stake}
}

// Income is all that the coalition has earned in ETH and in the token, claimed or not. Unless err is nil, only the
// ETH is known.
func (r *Row) Income() (eth, token uint256.Int, err error) {
	eth, _ = income(&r.EthBooks, r.State.Reserved) // no amount of ETH overflows
	token, err = income(&r.TokenBooks, uint256.Int{})
	return eth, token, err
}

func income(books *factory.Books, reserved uint256.Int) (uint256.Int, error) {
	free, err1 := amount.Add(amount.SubOrZero(books.Balance, reserved), books.Uncollected)
	total, err2 := amount.Add(free, books.TotalPaid)
	if !books.BalanceOk || err1 != nil || err2 != nil {
		return uint256.Int{}, errNoBalance
	}
	return total, nil
}

// A Claim is what one transaction pays a member once the challenge can be finalized. Before staking closes, it is
// what would be paid if nobody staked again.
type Claim struct {
	// HasStake says that the stake is unclaimed. It pays Stake, which a stake of one wei can round to zero.
	HasStake   bool
	Stake      uint256.Int
	ETH, Token uint256.Int // income
	// TokenErr is why Token is unknown, or nil.
	TokenErr error
	// Won is the result of the coalition's challenge.
	Won bool
}

// Empty reports whether there is nothing to claim.
func (c *Claim) Empty() bool { return !c.HasStake && c.ETH.IsZero() && c.Token.IsZero() }

// AllETH is the stake and the income in ETH together.
func (c *Claim) AllETH() uint256.Int { return sum(c.Stake, c.ETH) }

// Claim is what the viewer has yet to be paid.
func (r *Row) Claim() (c Claim, err error) {
	result, err := settle.Settle(throne.Totals(r.Info()))
	if err != nil {
		return c, err
	}
	c.Won = result.Winner == settle.Challenger
	eth, token, tokenErr := r.Income()
	if c.HasStake = r.IsMember() && !r.ViewerClaimed; c.HasStake {
		payout, reserve := result.Payout(settle.Stakes{Challenger: r.State.Staked}), r.State.Reserved
		if c.Stake = r.Totals().stakeOut(r.Own(), payout); r.State.Payout.IsZero() {
			reserve = payout
		}
		if r.State.ClaimedMembers+1 == r.State.Members { // what the last stake leaves is income
			eth = sum(eth, amount.SubOrZero(reserve, c.Stake))
		}
	}
	c.ETH = r.unpaid(eth, &r.EthBooks)
	if c.TokenErr = tokenErr; tokenErr == nil {
		c.Token = r.unpaid(token, &r.TokenBooks)
	}
	return c, nil
}

// unpaid is at most what is in hand, which a token whose balances shrink can make less than is due.
func (r *Row) unpaid(income uint256.Int, books *factory.Books) uint256.Int {
	return amount.Min(amount.SubOrZero(income, books.TotalPaid), amount.SubOrZero(r.Part().Of(income), books.ViewerPaid))
}

// Due reports whether members can claim at a time.
func (r *Row) Due(now uint64) bool {
	return r.Challenge.Status != throne.StatusLive || now >= r.Challenge.FinalizableAt
}

// Claimable reports whether a claim at a time would pay the viewer anything.
func (r *Row) Claimable(now uint64) bool {
	claim, err := r.Claim()
	return r.Due(now) && err == nil && !claim.Empty()
}

// Matters reports whether the viewer has anything here to claim, to wait for or to earn.
func (r *Row) Matters() bool {
	claim, err := r.Claim()
	return r.IsMember() && (r.Reigning || err != nil || !claim.Empty() || claim.Won && claim.TokenErr != nil)
}
