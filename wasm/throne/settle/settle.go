package settle

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// Result is how a challenge settles if it closes on Totals.
type Result struct {
	Totals Stakes
	Winner Side

	Slash    uint256.Int // taken from the losing side
	Refund   uint256.Int // returned to the losing side
	Bonus    uint256.Int // the winning side's share of the slash
	Treasury uint256.Int // the treasury's share, before rounding dust

	// ToQuorum is the stake, on either side, still missing from the quorum.
	ToQuorum uint256.Int
	// ToFlip is the least extra challenger stake with which the challenger
	// wins; zero if it wins already.
	ToFlip uint256.Int
	// ToHold is the least extra defence with which the reigning side wins; zero
	// if it wins already, even if only through a missed quorum.
	ToHold uint256.Int
}

// Settle applies the registry's rules to a challenge's totals.
func Settle(totals Stakes) (Result, error) {
	if !totals.fit() {
		return Result{}, ErrTooLarge
	}
	r := Result{Totals: totals, ToQuorum: amount.SubOrZero(amount.New(QuorumWei), totals.Total())}
	toLead := amount.SubOrZero(sum(totals.Reigning, amount.New(1)), totals.Challenger)
	r.ToFlip = amount.Max(toLead, r.ToQuorum)
	if r.ToFlip.IsZero() {
		r.Winner = Challenger
		r.ToHold.Sub(&totals.Challenger, &totals.Reigning) // a tie holds
	}

	winning, losing := totals.On(r.Winner), totals.On(r.Winner.Other())
	r.Slash.Div(&losing, uint256.NewInt(5))
	r.Refund.Sub(&losing, &r.Slash)
	if !winning.IsZero() {
		r.Bonus.Div(&r.Slash, uint256.NewInt(2))
	}
	r.Treasury.Sub(&r.Slash, &r.Bonus)
	return r, nil
}

// Payout returns what the registry pays the wallet whose part of the totals is own.
func (r *Result) Payout(own Stakes) uint256.Int {
	winner, loser := r.Winner, r.Winner.Other()
	bonus := shareDown(r.Bonus, own.On(winner), r.Totals.On(winner))
	refund := shareDown(r.Refund, own.On(loser), r.Totals.On(loser))
	return sum(own.On(winner), sum(bonus, refund))
}

// Needs returns the least extra stake with which side wins: ToFlip or ToHold.
func (r *Result) Needs(side Side) uint256.Int {
	if side == Challenger {
		return r.ToFlip
	}
	return r.ToHold
}

// LeadsBelowQuorum reports whether the challenger is ahead and loses all the same.
func (r *Result) LeadsBelowQuorum() bool {
	return r.Winner == Reigning && r.Totals.Challenger.Gt(&r.Totals.Reigning)
}

// Standing says in a sentence who is ahead while stakes can still be placed.
func (r *Result) Standing() string {
	switch {
	case r.Winner == Challenger:
		return "The challenger is ahead."
	case r.LeadsBelowQuorum():
		return "The challenger leads, but under 0.05 ETH is staked in all, so the holder would stay."
	case r.Totals.Challenger.Eq(&r.Totals.Reigning):
		return "The sides are level, so the holder would stay."
	}
	return "The holder is ahead."
}

// Verdict says in a sentence who wins and why, once staking has closed.
func (r *Result) Verdict() string {
	switch {
	case r.Winner == Challenger:
		return "The challenger wins: its side staked more, and the quorum is met."
	case r.LeadsBelowQuorum():
		return "The holder wins: the challenger leads, but the quorum is missed."
	case r.Totals.Challenger.Eq(&r.Totals.Reigning):
		return "The holder wins: a tie keeps the throne."
	}
	return "The holder wins: its side staked more."
}

// Report is Standing before the deadline, and Verdict from then on.
func (r *Result) Report(now, deadline uint64) string {
	if now < deadline {
		return r.Standing()
	}
	return r.Verdict()
}

// with settles the same challenge with wei more on one side.
func (r *Result) with(side Side, wei uint256.Int) (Result, error) {
	totals, err := r.Totals.Add(side, wei)
	if err != nil {
		return Result{}, err
	}
	return Settle(totals)
}

// shareDown is pool * part / whole, and zero for an empty side.
func shareDown(pool, part, whole uint256.Int) uint256.Int {
	return *pool.Div(pool.Mul(&pool, &part), &whole)
}
