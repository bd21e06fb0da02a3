package coalition

import (
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

// A Sketch is a scenario as a person describes it without the chain, where nobody knows the members' shares.
type Sketch struct {
	Totals settle.Stakes
	FeeBps uint64
	Goal   uint256.Int
	// Staked is the members' part of the challenger's side. Zero means all of it.
	Staked uint256.Int
	// Shares is what the members have. Zero means that they all joined at the opening, before any defence.
	Shares      uint256.Int
	SecondsLeft uint64
	Stake       uint256.Int
}

// Preview fills in what the sketch leaves out. With nothing on the challenger's side, the wallet starts the coalition.
func (s Sketch) Preview() (*Preview, error) {
	if s.Staked.IsZero() {
		s.Staked = s.Totals.Challenger
	}
	if s.Staked.IsZero() {
		if !s.Totals.Reigning.IsZero() {
			return nil, errors.New("nobody can defend before a coalition starts: give it a stake on the challenger's side, or set the defence to 0")
		}
		return Founding(s.FeeBps, s.Goal, s.Stake).Preview()
	}
	if s.Shares.IsZero() {
		s.Shares = sharesFor(s.Staked, settle.Window, amount.New(settle.QuorumWei))
	}
	return Scenario{Totals: s.Totals, Coalition: Coalition{s.FeeBps, s.Goal, s.Staked, s.Shares}, SecondsLeft: s.SecondsLeft, Stake: s.Stake}.Preview()
}
