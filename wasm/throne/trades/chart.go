package trades

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/launch"
)

// A Period is a stretch of time that ends now.
type Period int

// The periods.
const (
	noPeriod Period = iota - 1
	Hour
	Day
	Week
	All
)

const (
	// maxPoints leaves each bar three pixels on a phone.
	maxPoints = 97
	// shortest keeps the chart of a pool that has just opened from being one point.
	shortest = 10 * minute
	// lag is how far reading may trail the snapshot before the difference counts as missing.
	lag = minute
)

// A Point is one step of a Chart. Prices are the ETH for one token, with amount.PriceDecimals.
type Point struct {
	Start, End uint64
	// Missing means that its trades, or the price that it starts from, have not been read. Only a dethroning is then known.
	Missing bool
	// Price is at the step's end. Bought and Sold are ETH.
	Price, Bought, Sold uint256.Int
	Trades              uint64
	// Reign is the number of the last reign that began with a dethroning in this step, or zero, and Dethroned when.
	Reign, Dethroned uint64
}

// Volume is the ETH that was paid and received.
func (p *Point) Volume() (sum uint256.Int) { return *sum.Add(&p.Bought, &p.Sold) }

// A Chart is a period in equal steps, oldest first, cut short by the pool's age.
type Chart struct {
	Points []Point
	// Counted means that every trade is in Volume and Trades.
	Counted bool
	Volume  uint256.Int
	Trades  uint64
	// Priced means that no point is missing, and so that Open is the price at the start.
	Priced bool
	Open   uint256.Int
}

// frame returns the finest tier that covers a period, and the period's first whole step in it.
func (s *Series) frame(t *throne.Ticker, period Period) (*tier, uint64) {
	now := max(t.Head.Time, week)
	born := t.Reigns[len(t.Reigns)-1].Reign.From
	if life := s.Tiers[All].Candles; registered(t) == 0 && len(life) > 0 {
		born = min(born, life[0].Time)
	}
	born = min(born, now-shortest)
	for i := range s.Tiers[:All] {
		tier := &s.Tiers[i]
		if start := now - tier.Length + tier.Step - 1; start <= born {
			return tier, born - born%tier.Step
		} else if Period(i) == period {
			return tier, start - start%tier.Step
		}
	}
	return &s.Tiers[All], born - born%s.Tiers[All].Step
}

// Chart draws up a period that ends at a snapshot.
func (s *Series) Chart(t *throne.Ticker, period Period) Chart {
	tier, start := s.frame(t, period)
	now, market := max(t.Head.Time, start), launch.MarketOf(&t.TickerPage)
	step := ((now-start)/tier.Step/maxPoints + 1) * tier.Step
	read := func(from, to uint64) bool {
		return (s.Whole || s.Through != 0 && from > s.Since) && to <= s.Through+lag
	}

	// Only a trade moves the price, so it is the last one's, or else the pool's first, or else still the present one.
	var price uint256.Int
	candles := tier.Candles
	if s.Whole {
		price = swap.SqrtPriceAt(t.Pool.Locked.TickUpper)
	} else if len(candles) == 0 && read(now, now) {
		price = market.Pool.Spot()
	}
	for ; len(candles) > 0 && candles[0].Time < start; candles = candles[1:] {
		price = candles[0].Close
	}

	c := Chart{Counted: read(start, now) && (period != All || s.Whole), Open: market.UnitPrice(price)}
	c.Priced = c.Counted && !price.IsZero()
	for from := start; from <= now; from += step {
		sum := candle{Close: price}
		for ; len(candles) > 0 && candles[0].Time < from+step; candles = candles[1:] {
			sum.absorb(&candles[0])
		}
		p := Point{Start: from, End: min(from+step, now)}
		if price = sum.Close; read(p.Start, p.End) && !price.IsZero() {
			p.Price, p.Bought, p.Sold, p.Trades = market.UnitPrice(price), sum.Bought, sum.Sold, sum.Trades
			c.Volume.Add(&c.Volume, new(p.Volume()))
			c.Trades += p.Trades
		} else {
			p.Missing = true
		}
		c.Points = append(c.Points, p)
	}
	for i := range t.Reigns {
		if row := &t.Reigns[i]; row.Index > 0 && row.Reign.From >= start && row.Reign.From <= now {
			if point := &c.Points[(row.Reign.From-start)/step]; point.Reign == 0 {
				point.Reign, point.Dethroned = row.Index+1, row.Reign.From
			}
		}
	}
	return c
}

// Change writes how far a price has moved, rounded toward zero: "+12.34%", "−5%", "0%". sign is that of what it wrote.
func Change(from, to uint256.Int) (change string, sign int) {
	bps, err := amount.MulDivDown(amount.SubOrZero(amount.Max(from, to), amount.Min(from, to)), amount.New(10_000), from)
	switch {
	case err != nil:
		return "", 0
	case bps.IsZero():
		return "0%", 0
	case to.Lt(&from):
		return "−" + amount.Short(bps, 2) + "%", -1
	}
	return "+" + amount.Short(bps, 2) + "%", 1
}
