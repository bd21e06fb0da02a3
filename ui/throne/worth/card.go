// Package worth sets what a throne has earned beside what it costs to take.
package worth

import (
	"context"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/income"
	"throne/wasm/throne/settle"
)

const (
	noPeriod = -1
	// logBudget is the most requests for logs that one tap makes.
	logBudget = 8
)

// periodLabels are in the order of income.Period.
var periodLabels = []string{"Last day", "Last week", "This reign"}

// Card reads logs only when asked to, since the public RPC throttles them hardest.
type Card struct {
	kit.Wired
	Ticker *throne.Ticker
	Now    uint64

	entry   *settle.Preview // of the least stake that takes the throne
	premise string
	yours   bool // the viewer is the holder, and is shown no entry
	// How long fees take to equal that stake, and what that rests on.
	paybackTime, paybackBasis string

	period     int
	readPeriod income.Period // of series
	readReign  uint64
	reading    kit.Task
	series     income.Series
	asOf       *throne.Ticker // the snapshot that series was read up to
	points     [2][]kit.Point
}

// Init runs before the first render.
func (c *Card) Init() { c.period = noPeriod }

// Compute runs before each render.
func (c *Card) Compute() {
	viewer, connected := c.App.Viewer()
	if c.entry, c.yours = nil, connected && viewer == c.Ticker.Info.Holder; !c.yours {
		c.entry, c.premise = entryFor(c.Ticker, viewer, c.Now)
	}
	if income.Period(c.period) == income.Reign && c.readReign != c.Ticker.Info.ReignCount {
		c.read()
	}
	if c.entry != nil && !c.entry.Stake.IsZero() {
		c.paybackTime, c.paybackBasis = c.payback()
	}
}

func (c *Card) assets() []swap.Asset { return []swap.Asset{swap.ETH, c.Ticker.Asset()} }

func (c *Card) read() {
	period, ticker, cache := income.Period(c.period), c.Ticker, c.App.Cache()
	series := c.series
	if c.asOf == nil || c.readPeriod != period {
		series = income.Load(cache, period)
	}
	c.asOf, c.readPeriod, c.readReign = nil, period, ticker.Info.ReignCount
	c.reading.Start(c, func(ctx context.Context) (func(), error) {
		err := series.Extend(ctx, c.App.Chain, c.App.Deployment.Hook, ticker, period, logBudget)
		_ = income.Save(cache, period, &series) // only spares requests next time
		c.App.Deliver(ctx, func() { c.show(&series, ticker) })
		return nil, err
	})
}

func (c *Card) show(series *income.Series, asOf *throne.Ticker) {
	if c.series = *series; len(series.Buckets) == 0 {
		return
	}
	c.asOf, c.points = asOf, [2][]kit.Point{}
	for currency, asset := range c.assets() {
		for i, bucket := range series.Whole() {
			earned := bucket[currency].Earned
			c.points[currency] = append(c.points[currency], kit.Point{
				When: text.DateTime(series.Start + uint64(i)*series.Step), Text: amount.Short(earned, asset.Decimals) + " " + asset.Symbol, Value: earned,
			})
		}
	}
}

func accrued(t *throne.Ticker, currency int) uint256.Int {
	return [...]uint256.Int{income.ETH: t.EthFees.Accrued, income.Token: t.TokenFees.Accrued}[currency]
}

// total is nil until enough has been read. It needs no more logs to stay current: the snapshot has the running total.
func (c *Card) total(currency int) *uint256.Int {
	then := accrued(c.asOf, currency)
	total, known := c.series.Total(currency, then)
	if !known {
		return nil
	}
	since := amount.SubOrZero(accrued(c.Ticker, currency), then)
	return total.Add(&total, &since) // at most the running total
}

// gap says what the chart is missing, if anything.
func (c *Card) gap() string {
	if c.period == noPeriod || c.reading.Running() || c.series.Complete {
		return ""
	}
	reach := "none of it has been read"
	if c.series.Through > c.series.Start {
		reach = "it has been read up to " + text.DateTime(c.series.Through)
	}
	return "This window is incomplete: " + reach + ". " + kit.Pick(c.reading.Err == nil, "The pool is busy, or the node serves few logs at a time.", kit.Sentence(c.reading.Err))
}
