package market

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/holiman/uint256"
	"github.com/vugu/vugu"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/launch"
	"throne/wasm/throne/trades"
)

// The names of the periods, in the order of trades.Period.
var (
	periodLabels = []string{"Hour", "Day", "Week", "All"}
	periodTitles = []string{"Last hour", "Last 24 hours", "Last 7 days", "Since the launch"}
)

// Chart draws the price and volume of a ticker that has a pool. A slider lies over the drawing, so that a finger,
// a mouse, the arrow keys and a screen reader all step through the same points.
type Chart struct {
	kit.Wired
	render.Island
	Live *Live

	period int
	picked uint64 // a time in the point under the slider, or zero for the whole period

	history *history
	plot    plot
	at      int // the index of that point, or one past the last
	readout readout
}

// readout is what is said of a point, or of the whole period.
type readout struct {
	price        uint256.Int // zero if it is not known
	change       change
	when, detail string
}

// Init runs before the first render.
func (c *Chart) Init() { c.period = int(trades.Day) }

// Compute runs before each render.
func (c *Chart) Compute() {
	c.history = historyOf(c.App, c.Live)
	chart := c.history.chart(trades.Period(c.period))
	if c.plot.of != chart {
		c.plot = newPlot(chart)
	}
	if c.at = slices.IndexFunc(chart.Points, func(p trades.Point) bool { return p.End >= c.picked }); c.picked != 0 && c.at >= 0 {
		c.readout = c.ofPoint(&chart.Points[c.at])
	} else {
		c.at, c.readout = len(chart.Points), c.ofPeriod()
	}
}

func (c *Chart) choose() {
	c.picked = 0
	c.history.want(trades.Period(c.period))
}

func (c *Chart) readMore() { c.history.read(max(trades.Period(c.period), trades.Day)) }

func (c *Chart) slide(event vugu.DOMEvent) {
	c.picked = 0
	if at, err := strconv.Atoi(event.PropString("target", "value")); err == nil && at >= 0 && at < len(c.plot.of.Points) {
		c.picked = c.plot.of.Points[at].End
	}
}

func (c *Chart) whole() bool { return c.at == len(c.plot.of.Points) }

func (c *Chart) ofPeriod() readout {
	market, chart := launch.MarketOf(&c.Live.Value.TickerPage), c.plot.of
	r := readout{price: market.UnitPrice(market.Pool.Spot()), when: periodTitles[c.period]}
	r.change = changeTo(r.price, chart)
	switch {
	case chart.Counted && chart.Trades == 0:
		r.detail = "No trades."
	case chart.Counted:
		r.detail = text.Count(int(chart.Trades), "trade") + " for " + amount.ShortETH(chart.Volume) + "."
	case c.history.pending():
		r.detail = "Reading trades…"
	default:
		r.detail = "Some trades have not been read."
	}
	return r
}

func (c *Chart) ofPoint(p *trades.Point) readout {
	r := readout{price: p.Price, when: text.DateTime(p.End)}
	if p.Reign != 0 {
		r.detail = "Dethroned: reign " + strconv.FormatUint(p.Reign, 10) + " began on " + text.Date(p.Dethroned) + ". "
	}
	step := text.Duration(max((p.End-p.Start)/60*60, 60))
	var sides []string
	if !p.Bought.IsZero() {
		sides = append(sides, amount.ShortETH(p.Bought)+" bought")
	}
	if !p.Sold.IsZero() {
		sides = append(sides, amount.ShortETH(p.Sold)+" sold")
	}
	switch {
	case p.Missing:
		r.detail += "Not read."
		return r
	case len(sides) == 0:
		r.detail += "No trades in " + step + "."
	default:
		r.detail += strings.Join(sides, ", ") + " in " + step + "."
	}
	r.change = changeTo(p.Price, c.plot.of)
	return r
}

// spoken is the readout for a screen reader.
func (c *Chart) spoken() string {
	r, price := &c.readout, ""
	if !r.price.IsZero() {
		price = amount.SpellZeros(amount.Price(r.price, amount.PriceDecimals)) + " ETH" + kit.Pick(r.change.text == "", "", ", "+r.change.text) + ". "
	}
	return r.when + ": " + price + r.detail
}

// dot returns where to mark the point under the slider, or else the last. y is empty if that has no price.
func (c *Chart) dot() (at struct{ x, y string }) {
	index := min(c.at, len(c.plot.of.Points)-1)
	if point := &c.plot.of.Points[index]; !point.Missing {
		at.y = percent(c.plot.y(point.Price))
	}
	at.x = percent(c.plot.middle(index))
	return at
}

// ticks labels the start, the middle and the end of the time axis.
func (c *Chart) ticks() []string {
	points := c.plot.of.Points
	start, end := points[0].Start, points[len(points)-1].End
	label := func(time uint64) string {
		date, clock, _ := strings.Cut(text.DateTime(time), ", ")
		return kit.Pick(end-start > 2*24*3600, date, clock)
	}
	return []string{label(start), label(start + (end-start)/2), kit.Pick(c.Live.Stale(), label(end), "Now")}
}

// missing says which part of the period the chart lacks and why, once no read is under way.
func (c *Chart) missing() string {
	h, points := c.history, c.plot.of.Points
	if c.plot.of.Priced && h.reading.Err == nil || h.pending() {
		return ""
	}
	first := slices.IndexFunc(points, func(p trades.Point) bool { return !p.Missing })
	var where string
	switch {
	case first < 0:
		where = "No history of this period has been read. "
	case first > 0 || !c.plot.of.Counted && !points[len(points)-1].Missing:
		where = "History before " + text.DateTime(points[first].Start) + " is missing. "
	}
	if first >= 0 && (h.behind || points[len(points)-1].Missing) {
		where += "History after " + text.DateTime(h.series.Through) + " is missing. "
	}
	if where == "" {
		return ""
	}
	return where + cmp.Or(h.failure(), "There are more blocks or trades than one reading takes.")
}
