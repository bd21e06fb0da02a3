package trades

import (
	"slices"

	"github.com/holiman/uint256"
)

// Spans of time, in seconds.
const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
	week   = 7 * day
)

// lifeSteps is the most steps that a pool's whole life is kept in.
const lifeSteps = 192

// A candle sums up the trades of one step of time.
type candle struct {
	Time uint64 `json:"t"` // at which the step starts
	// Close is the square-root price after the last trade. Bought and Sold are ETH.
	Close  uint256.Int `json:"close"`
	Bought uint256.Int `json:"bought,omitzero"`
	Sold   uint256.Int `json:"sold,omitzero"`
	Trades uint64      `json:"n"`
}

func candleOf(f *fill) candle {
	if f.Buy {
		return candle{Time: f.Time, Close: f.price, Bought: f.ETH, Trades: 1}
	}
	return candle{Time: f.Time, Close: f.price, Sold: f.ETH, Trades: 1}
}

// absorb adds a later candle. A swap moves under 2^128 wei, so the sums cannot wrap.
func (c *candle) absorb(later *candle) {
	c.Close, c.Trades = later.Close, c.Trades+later.Trades
	c.Bought.Add(&c.Bought, &later.Bought)
	c.Sold.Add(&c.Sold, &later.Sold)
}

// A tier is the steps of one size that had trades, oldest first.
type tier struct {
	Step uint64 `json:"step"`
	// Length is how far back it goes. Without one, it goes all the way and doubles its step as need be.
	Length  uint64   `json:"length,omitzero"`
	Candles []candle `json:"candles"`
}

// newTiers has a tier for each Period, in their order.
func newTiers() [4]tier {
	return [...]tier{{Step: minute, Length: hour}, {Step: 5 * minute, Length: day}, {Step: hour, Length: week}, {Step: day / 16}}
}

// with returns the tier with more candles at either end. It leaves the receiver's as they are, since a page may be showing them.
func (t tier) with(older, newer []candle, now uint64) tier {
	all := slices.Concat(older, t.Candles, newer)
	if len(all) == 0 {
		return t
	}
	for t.Length == 0 && (now-min(all[0].Time, now))/t.Step > lifeSteps {
		t.Step *= 2
	}
	t.Candles = nil
	for i := range all {
		c := &all[i]
		c.Time -= c.Time % t.Step
		last := len(t.Candles) - 1
		switch {
		case last >= 0 && t.Candles[last].Time >= c.Time:
			t.Candles[last].absorb(c)
		case t.Length != 0 && c.Time+t.Length < now: // of those that are too old, the last has the opening price
			t.Candles = append(t.Candles[:0], *c)
		default:
			t.Candles = append(t.Candles, *c)
		}
	}
	return t
}
