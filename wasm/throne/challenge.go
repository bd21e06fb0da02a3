package throne

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
)

// Totals is what a challenge holds on each side.
func Totals(c *lens.ChallengeInfo) settle.Stakes {
	return settle.Stakes{Reigning: c.ReigningStake, Challenger: c.ChallengerStake}
}

// Own is the viewer's part of a challenge.
func Own(row *lens.ChallengeRow) settle.Stakes {
	return settle.Stakes{Reigning: row.Position.Reigning, Challenger: row.Position.Challenger}
}

// Unclaimed reports whether the viewer has staked in a challenge and not yet been paid.
func Unclaimed(row *lens.ChallengeRow) bool {
	return !row.Position.Claimed && Own(row) != settle.Stakes{}
}

// Collectable reports whether the viewer can be paid now, finalizing first if need be.
func Collectable(row *lens.ChallengeRow, now uint64) bool {
	return Unclaimed(row) && (row.Info.Status != StatusLive || now >= row.Info.FinalizableAt)
}

// Payout is what the challenge pays the viewer: for certain once staking has closed, and until then if nobody stakes again.
func Payout(row *lens.ChallengeRow) (uint256.Int, error) {
	result, err := settle.Settle(Totals(&row.Info))
	if err != nil {
		return uint256.Int{}, err
	}
	return result.Payout(Own(row)), nil
}

// Tally sums a wallet's unclaimed stakes.
type Tally struct {
	// Due are the challenges that can pay now, Claimable in all. Unfinalized means that some must be finalized first.
	Due         []uint64
	Claimable   uint256.Int
	Unfinalized bool
	// Locked is what is staked in the others.
	Locked uint256.Int
}

// Add counts the viewer's part in a challenge, if any is unclaimed.
func (t *Tally) Add(row *lens.ChallengeRow, now uint64) (err error) {
	if !Unclaimed(row) {
		return nil
	}
	if !Collectable(row, now) {
		t.Locked, err = amount.Add(t.Locked, Own(row).Total())
		return err
	}
	payout, err := Payout(row)
	if err != nil {
		return err
	}
	t.Due, t.Unfinalized = append(t.Due, row.Info.ID), t.Unfinalized || row.Info.Status == StatusLive
	t.Claimable, err = amount.Add(t.Claimable, payout)
	return err
}
