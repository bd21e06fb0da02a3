package rules

import (
	"throne/wasm/amount"
	"throne/wasm/text"
)

// lastDate is the end of the year 9999, after which a time cannot be written.
const lastDate = 253_402_300_799

// ScheduleFault is empty only when no change of the multiplier is coming. EffectiveAt alone says nothing:
// it keeps its value after a change.
func (t *Token) ScheduleFault() Fault {
	switch {
	case t.Multiplier == nil:
		return MultiplierUnreadable
	case t.NewMultiplier == nil:
		return NewMultiplierUnreadable
	case *t.NewMultiplier == *t.Multiplier:
		return ""
	case t.EffectiveAt == nil:
		return ScheduledUndated
	}
	return Scheduled
}

// ChangeTime returns when a scheduled change takes effect, if that is known.
func (t *Token) ChangeTime() (unix uint64, ok bool) {
	if t.EffectiveAt == nil || t.EffectiveAt.GtUint64(lastDate) {
		return 0, false
	}
	return t.EffectiveAt.Uint64(), true
}

// DescribeChange puts a scheduled change into a sentence.
func (t *Token) DescribeChange(now uint64) string {
	when := "at a time that could not be read"
	if at, ok := t.ChangeTime(); ok {
		when = "on " + text.DateTime(at) + ", in " + text.Duration(at-min(at, now))
	}
	return "The multiplier is scheduled to go from " + amount.Exact(*t.Multiplier, MultiplierDecimals) + " to " +
		amount.Exact(*t.NewMultiplier, MultiplierDecimals) + " " + when + "."
}
