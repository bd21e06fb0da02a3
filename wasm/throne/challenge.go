package throne

import (
	"github.com/holiman/uint256"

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
