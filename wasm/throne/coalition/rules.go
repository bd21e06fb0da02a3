// Package coalition is the one implementation of a coalition: a candidate that shares its income among its backers.
// The site, the calculator and the CLI all use it, and test/parity holds it equal to the contracts, to the wei.
package coalition

import (
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

// MaxFeeBps is the largest part of the income that an organiser may take as its fee.
const MaxFeeBps = 1000

// stakeBits is the width in which the contracts store a goal or a stake. Within it no sum of shares can overflow.
const stakeBits = 96

// The errors for terms that the factory refuses.
var (
	ErrFeeTooHigh  = errors.New("an organiser's fee is at most 10%")
	errGoalTooLow  = errors.New("the goal is at least 0.05 ETH, the least that can win a challenge")
	errGoalTooHigh = errors.New("the goal is more than the contract can hold, about 79 billion ETH")
)

// Coalition is a coalition's terms, and its members' stakes and shares in all.
type Coalition struct {
	FeeBps         uint64
	Goal           uint256.Int
	Staked, Shares uint256.Int
}

// Member is one wallet's part in a coalition.
type Member struct {
	Stake, Shares uint256.Int
	Organiser     bool
}

// CheckFee is why the factory would refuse an organiser's fee, or nil.
func CheckFee(bps uint64) error {
	if bps > MaxFeeBps {
		return ErrFeeTooHigh
	}
	return nil
}

// CheckGoal is why the factory would refuse a goal, or nil.
func CheckGoal(goal uint256.Int) error {
	switch {
	case goal.LtUint64(settle.QuorumWei):
		return errGoalTooLow
	case goal.BitLen() > stakeBits:
		return errGoalTooHigh
	}
	return nil
}

// capacity is the most that the members may stake against a defence: the goal or twice the defence, whichever is more.
func (c *Coalition) capacity(defence uint256.Int) uint256.Int {
	return amount.Max(c.Goal, sum(defence, defence))
}

// Room is what the coalition may still take against a defence.
func (c *Coalition) Room(defence uint256.Int) uint256.Int {
	return amount.SubOrZero(c.capacity(defence), c.Staked)
}

// sharesFor is what a stake earns: a share for each wei and each second until staking closes, and the timelock's
// 24 hours more for each wei of it that the challenger needs to win.
func sharesFor(stake uint256.Int, secondsLeft uint64, need uint256.Int) uint256.Int {
	return sum(times(stake, secondsLeft), times(amount.Min(stake, need), settle.Timelock))
}

// stakeOut is what a member is paid of the payout that the registry gives the coalition.
func (c *Coalition) stakeOut(m *Member, payout uint256.Int) uint256.Int {
	return partDown(payout, m.Stake, c.Staked)
}

// Part is a member's part of all the coalition's income.
func (c *Coalition) Part(m *Member) Part { return Part{m.Shares, c.Shares, c.FeeBps, m.Organiser} }

// A Part is a claim on income: Shares of Total, after the organiser's fee, which the organiser gets as well.
type Part struct {
	Shares, Total uint256.Int
	FeeBps        uint64
	Organiser     bool
}

// Of is what the part is due of an income.
func (p Part) Of(income uint256.Int) uint256.Int {
	fee := partDown(income, amount.New(p.FeeBps), amount.New(amount.BasisPoints))
	due := partDown(amount.SubOrZero(income, fee), p.Shares, p.Total)
	if p.Organiser {
		return sum(due, fee)
	}
	return due
}

// Bps is the part in basis points of the income, rounded down.
func (p Part) Bps() uint64 {
	bps := p.Of(amount.New(amount.BasisPoints))
	return bps.Uint64()
}

// String writes the part as a percentage, rounded down: "12.34%", "under 0.01%".
func (p Part) String() string {
	if p.Bps() == 0 && !p.Shares.IsZero() {
		return "under 0.01%"
	}
	return amount.Percent(p.Bps())
}

// partDown is whole * part / of, for a part that is at most of. An empty of gives zero.
func partDown(whole, part, of uint256.Int) uint256.Int {
	share, _ := amount.MulDivDown(whole, amount.Min(part, of), of) // at most whole
	return share
}

// sum and times are for amounts bounded by stakeBits, or by a whole that they are parts of.
func sum(a, b uint256.Int) uint256.Int { return *a.Add(&a, &b) }

func times(a uint256.Int, n uint64) uint256.Int { return *a.Mul(&a, uint256.NewInt(n)) }
