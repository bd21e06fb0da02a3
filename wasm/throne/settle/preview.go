package settle

import (
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// Scenario is a challenge as it stands, and a stake that one wallet considers.
type Scenario struct {
	Totals Stakes // before the stake
	Own    Stakes // the wallet's earlier stakes, which are part of Totals
	Side   Side
	Stake  uint256.Int // may be zero, to preview Own alone
}

// Preview is all that can be said about a stake before it is signed.
type Preview struct {
	Scenario
	Before, After Result
	Position      Stakes      // Own and the stake together
	Payout        uint256.Int // for Position, if nobody stakes again
	Win, Lose     Outcome     // if Side wins, and if it loses
	Warnings      []Warning   // the gravest first
}

// Outcome is one way a challenge can end for a wallet. It assumes the least
// further stake that brings this end about, placed by other wallets on the side
// that then wins, so that Payout is a sum the contract would really pay.
type Outcome struct {
	Possible bool        // false if the assumed stake exceeds the contract's limit
	Winner   Side        // the side that wins, and that Assumed is placed on
	Assumed  uint256.Int // zero if this is the end as things stand
	Payout   uint256.Int
	// Gain and Loss compare Payout with all that the wallet staked; at least one is zero.
	Gain, Loss uint256.Int
}

// Preview settles the scenario before and after its stake.
func (s Scenario) Preview() (*Preview, error) {
	if backing, against := s.Own.On(s.Side), s.Own.On(s.Side.Other()); s.Stake.IsZero() && against.Gt(&backing) {
		s.Side = s.Side.Other() // without a new stake, the wallet's side is where its money is
	}
	p := &Preview{Scenario: s}
	var err error
	if p.Before, err = Settle(s.Totals); err != nil {
		return nil, err
	}
	if s.Own.Reigning.Gt(&s.Totals.Reigning) || s.Own.Challenger.Gt(&s.Totals.Challenger) {
		return nil, errors.New("your earlier stake exceeds its side's total, which must include it")
	}
	if p.After, err = p.Before.with(s.Side, s.Stake); err != nil {
		return nil, err
	}
	if p.Position, err = s.Own.Add(s.Side, s.Stake); err != nil {
		return nil, err
	}
	p.Payout = p.After.Payout(p.Position)
	p.Win, p.Lose = p.outcome(s.Side), p.outcome(s.Side.Other())
	p.Warnings = p.warnings()
	return p, nil
}

// HasPosition reports whether the wallet has anything at stake in the preview.
func (p *Preview) HasPosition() bool { return p.Position != Stakes{} }

func (p *Preview) outcome(winner Side) Outcome {
	o := Outcome{Winner: winner, Assumed: p.After.Needs(winner)}
	end, err := p.After.with(winner, o.Assumed)
	if err != nil {
		return o
	}
	staked := p.Position.Total()
	o.Possible, o.Payout = true, end.Payout(p.Position)
	o.Gain, o.Loss = amount.SubOrZero(o.Payout, staked), amount.SubOrZero(staked, o.Payout)
	return o
}

// Profit writes the gain or loss exactly, with its sign: "+0.002 ETH", "-0.004 ETH".
func (o *Outcome) Profit() string {
	switch {
	case !o.Loss.IsZero():
		return "-" + amount.ExactETH(o.Loss)
	case !o.Gain.IsZero():
		return "+" + amount.ExactETH(o.Gain)
	}
	return "0 ETH"
}

// Assumption says what must happen for the outcome to be paid as shown.
func (o *Outcome) Assumption() string {
	switch {
	case !o.Possible:
		return "The " + o.Winner.Phrase() + " cannot stake enough for this."
	case o.Assumed.IsZero():
		return "If nobody stakes again."
	}
	return "If others add just enough to the " + o.Winner.Phrase() + ": " + amount.SpokenETH(o.Assumed) + "."
}

// String writes the outcome for a review: the exact payout, the profit and the assumption.
func (o *Outcome) String() string {
	if !o.Possible {
		return "This cannot happen"
	}
	profit := o.Profit()
	if o.Gain.IsZero() && o.Loss.IsZero() {
		profit = "no profit, no loss"
	}
	return amount.ExactETH(o.Payout) + " (" + profit + "). " + o.Assumption()
}

// UnlockTime returns when a challenge whose staking closes at deadline can first
// be finalized, and so claimed. It is the same for winners and losers.
func UnlockTime(deadline uint64) uint64 { return deadline + Timelock }
