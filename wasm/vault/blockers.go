package vault

import (
	"errors"
	"strconv"

	"throne/wasm/text"
)

// NextAsk is the earliest time of the next ask, or zero if the vault has never asked.
func (s *Snapshot) NextAsk() uint64 {
	if s.LastAsk == 0 {
		return 0
	}
	return s.LastAsk + askInterval
}

// AskRecord says how often the vault has asked, and when it last did.
func (s *Snapshot) AskRecord() string {
	if s.LastAsk == 0 {
		return "none yet"
	}
	return strconv.FormatUint(s.Asks, 10) + ", the last on " + text.DateTime(s.LastAsk)
}

// AskBlockers lists all that stands in the way of an ask at a time.
func (s *Snapshot) AskBlockers(now uint64) (blockers []error) {
	imd := s.Market.Money
	block := func(reason string) { blockers = append(blockers, errors.New(reason)) }

	if next := s.NextAsk(); now < next {
		block("the vault asks once a week: the next ask is allowed in " + text.Duration(next-now) + ", on " + text.DateTime(next))
	}
	if s.Float.Value.Lt(&askCost) {
		remedy := "it grows with each trade"
		if after := s.floatAfterRedeeming(); !after.Lt(&askCost) {
			remedy = "redeem the pending fees first"
		}
		block("an ask needs a float of " + imd.Exact(askCost) + ", and it is " + imd.Short(s.Float.Value) + ": " + remedy)
	}
	switch {
	case s.intakeErr != nil:
		block("the Intake's price is unknown: " + s.intakeErr.Error())
	case s.intakePrice.IsZero():
		block("the Intake no longer sells oracle answers for IMD")
	case s.intakePrice != askPrice:
		// A rise is refused, and after a cut the float would overpay.
		block("the Intake now charges " + imd.Exact(s.intakePrice) + ", and the vault can only ever pay " + imd.Exact(askPrice))
	}
	return blockers
}

// RedeemBlocker is why there is nothing to redeem, or nil.
func (s *Snapshot) RedeemBlocker() error {
	switch {
	case s.Pending.Value.IsZero():
		return errors.New("no fees are pending")
	case s.managerBalance.IsZero():
		return errors.New("the PoolManager holds no IMD to pay them with yet")
	}
	return nil
}

// BurnBlocker is why there is nothing to burn, or nil.
func (s *Snapshot) BurnBlocker() error {
	switch {
	case s.BurnDue.Value.IsZero():
		return errors.New("no burn is due")
	case s.balance.IsZero():
		return errors.New("the vault holds no IMD to burn")
	}
	return nil
}
