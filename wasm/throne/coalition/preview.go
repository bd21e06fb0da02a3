package coalition

import (
	"cmp"
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

// Scenario is a coalition's challenge as it stands, and a stake with which one wallet considers joining.
type Scenario struct {
	Totals      settle.Stakes // of the challenge, the coalition's stake included
	Coalition   Coalition
	Own         Member // the wallet's earlier part, which is in the coalition's totals
	SecondsLeft uint64 // until staking closes
	Stake       uint256.Int
}

// Founding is the scenario in which an organiser creates a coalition.
func Founding(feeBps uint64, goal, stake uint256.Int) Scenario {
	return Scenario{Coalition: Coalition{FeeBps: feeBps, Goal: goal}, Own: Member{Organiser: true}, SecondsLeft: settle.Window, Stake: stake}
}

// Preview is all that can be said about joining before it is signed.
type Preview struct {
	// Challenge is the stake as the challenge sees it, with the member's payouts in place of a direct staker's.
	Challenge *settle.Preview
	// Coalition, Member and Room are after the stake, which earns NewShares.
	Coalition Coalition
	Member    Member
	Room      uint256.Int
	NewShares uint256.Int
	// Now is the member's part of the income if nobody else joins. Worst is the least that it can fall to as the room
	// fills, unless the defence grows beyond Threshold, which makes more room.
	Now, Worst Part
	Threshold  uint256.Int
}

// Preview joins the coalition on paper. It fails wherever the contracts would.
func (s Scenario) Preview() (*Preview, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	challenge, err := settle.Scenario{
		Totals: s.Totals, Own: settle.Stakes{Challenger: s.Coalition.Staked}, Side: settle.Challenger, Stake: s.Stake,
	}.Preview()
	if err != nil {
		return nil, err
	}

	p := &Preview{Challenge: challenge, Coalition: s.Coalition, Member: s.Own}
	p.NewShares = sharesFor(s.Stake, s.SecondsLeft, challenge.Before.ToFlip)
	p.Coalition.Staked, p.Coalition.Shares = sum(s.Coalition.Staked, s.Stake), sum(s.Coalition.Shares, p.NewShares)
	p.Member.Stake, p.Member.Shares = sum(s.Own.Stake, s.Stake), sum(s.Own.Shares, p.NewShares)
	p.narrowToMember(s.Own.Stake)
	p.dilute(s.SecondsLeft)
	return p, nil
}

func (s *Scenario) check() error {
	c := &s.Coalition
	if err := cmp.Or(CheckFee(c.FeeBps), CheckGoal(c.Goal)); err != nil {
		return err
	}
	if _, err := settle.Settle(s.Totals); err != nil {
		return err
	}
	room, mostShares := c.Room(s.Totals.Reigning), sharesFor(c.Staked, settle.Window, c.Staked)
	switch {
	case s.SecondsLeft == 0:
		return errClosed
	case s.SecondsLeft > settle.Window:
		return errors.New("staking lasts 72 hours, so no more than that can be left")
	case c.Staked.Gt(&s.Totals.Challenger):
		return errors.New("the coalition's stake exceeds the challenger's side, which must include it")
	case c.Shares.Lt(&c.Staked) || c.Shares.Gt(&mostShares):
		return errors.New("the members cannot have that many shares for what they have staked")
	case s.Own.Stake.Gt(&c.Staked) || s.Own.Shares.Gt(&c.Shares):
		return errors.New("your earlier part exceeds the coalition's, which must include it")
	case c.Staked.IsZero() && s.Stake.LtUint64(settle.BondWei):
		return errors.New("the organiser stakes at least the bond, 0.01 ETH")
	case c.Staked.IsZero() && s.Stake.Gt(&room):
		return errors.New("the organiser's stake is above the goal: raise the goal or stake less")
	case s.Stake.Gt(&room):
		return errAboveRoom(room)
	}
	return nil
}

// narrowToMember turns the coalition's payouts into the member's.
func (p *Preview) narrowToMember(earlier uint256.Int) {
	challenge, staked := p.Challenge, p.Member.Stake
	challenge.Own.Challenger, challenge.Position.Challenger = earlier, staked
	challenge.Payout = p.Coalition.stakeOut(&p.Member, challenge.Payout)
	for _, end := range [...]*settle.Outcome{&challenge.Win, &challenge.Lose} {
		if end.Possible {
			end.Payout = p.Coalition.stakeOut(&p.Member, end.Payout)
			end.Gain, end.Loss = amount.SubOrZero(end.Payout, staked), amount.SubOrZero(staked, end.Payout)
		}
	}
}

// dilute lets others take all the room this very second, after the largest defence that makes no more room. That
// defence has as much of their stake needed as can be, so no order of events gives them more shares.
func (p *Preview) dilute(secondsLeft uint64) {
	after := &p.Challenge.After
	p.Room, p.Threshold = p.Coalition.Room(after.Totals.Reigning), p.Coalition.capacity(after.Totals.Reigning)
	p.Threshold.Rsh(&p.Threshold, 1)
	need := amount.Max(after.ToFlip, amount.SubOrZero(sum(p.Threshold, amount.New(1)), after.Totals.Challenger))

	p.Now = p.Coalition.Part(&p.Member)
	p.Worst = p.Now
	p.Worst.Total = sum(p.Now.Total, sharesFor(p.Room, secondsLeft, need))
}

// Dilution says when the worst part holds.
func (p *Preview) Dilution() string {
	filled := "The coalition is full."
	if !p.Room.IsZero() {
		filled = "The worst case is that others take the last " + amount.SpokenETH(p.Room) + " of room at once."
	}
	return filled + " A defence above " + amount.SpokenETH(p.Threshold) + " makes more room, and your share can then fall further."
}

// Fee words the organiser's fee for this member.
func (p *Preview) Fee() string {
	switch fee := amount.Percent(p.Coalition.FeeBps); {
	case p.Coalition.FeeBps == 0:
		return "None"
	case p.Member.Organiser:
		return fee + ", included in your share"
	default:
		return fee + ", already taken off your share"
	}
}
