package settle

import (
	"slices"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// curveSteps is how many even steps a curve takes, besides its tipping points.
const curveSteps = 24

// LatePoint is the wallet's payout if the other side adds Late at the last moment.
type LatePoint struct {
	Late, Payout uint256.Int
	Wins         bool // whether the wallet's side wins
	Tips         bool // whether one wei less gives the other winner
}

// LateCurve samples the payout as the other side's late stake grows from zero to
// well past the last tipping point. It holds each tipping point and the wei before.
//
// There are at most two: late defence against a challenger that leads below
// quorum first supplies the quorum, and only then catches up.
func (p *Preview) LateCurve() []LatePoint {
	after, rival := &p.After, p.Side.Other()
	tips := p.tippingPoints()
	reach := amount.Max(after.Totals.Total(), amount.New(QuorumWei))
	if len(tips) > 0 {
		last := tips[len(tips)-1]
		reach = amount.Max(shareDown(last, amount.New(8), amount.New(5)), shareDown(reach, amount.New(1), amount.New(5)))
	}

	var lates []uint256.Int
	for step := range uint64(curveSteps + 1) {
		lates = append(lates, shareDown(reach, amount.New(step), amount.New(curveSteps)))
	}
	for _, tip := range tips {
		lates = insertSorted(insertSorted(lates, tip), amount.SubOrZero(tip, amount.New(1)))
	}

	var curve []LatePoint
	for _, late := range lates {
		end, err := after.with(rival, late)
		if err != nil {
			break // the contract would refuse this stake, and any larger
		}
		curve = append(curve, LatePoint{late, end.Payout(p.Position), end.Winner == p.Side, slices.Contains(tips, late)})
	}
	return curve
}

func (p *Preview) tippingPoints() []uint256.Int {
	after := &p.After
	if after.Winner == p.Side {
		return []uint256.Int{after.Needs(p.Side.Other())}
	}
	lead := amount.SubOrZero(after.Totals.Challenger, after.Totals.Reigning)
	if p.Side == Challenger && after.ToQuorum.Lt(&lead) {
		return []uint256.Int{after.ToQuorum, lead}
	}
	return nil
}

func insertSorted(sorted []uint256.Int, v uint256.Int) []uint256.Int {
	at := 0
	for at < len(sorted) && sorted[at].Lt(&v) {
		at++
	}
	if at < len(sorted) && sorted[at] == v {
		return sorted
	}
	return slices.Insert(sorted, at, v)
}
