package market

import (
	"strconv"
	"strings"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/trades"
)

// Places in the drawing, which is size units each way and stretched to its box. market.css sets the axis's labels by them.
const (
	size        = 1000
	priceTop    = 120
	priceBottom = 720
	volumeRoom  = 180
)

// A plot is a chart as SVG.
type plot struct {
	of *trades.Chart

	line, area, bought, sold string
	// axis is the prices at the top, the middle and the bottom. It is empty if no point has one.
	axis      []string
	low, span uint256.Int
	gaps      []gap
	crowns    []string // where each dethroning lies
}

// A gap is a run of missing points.
type gap struct{ x, width string }

func percent(units int) string { return amount.Exact(amount.New(uint64(units)), 1) + "%" }

func (p *plot) left(point int) int   { return point * size / len(p.of.Points) }
func (p *plot) middle(point int) int { return (2*point + 1) * size / (2 * len(p.of.Points)) }

func (p *plot) y(price uint256.Int) int {
	return priceBottom - int(amount.Scale(amount.SubOrZero(price, p.low), p.span, priceBottom-priceTop))
}

func newPlot(chart *trades.Chart) plot {
	p := plot{of: chart}
	points := chart.Points
	peak := p.measure()
	for from, to := 0, 0; from < len(points); from = to {
		for to < len(points) && points[to].Missing == points[from].Missing {
			to++
		}
		if points[from].Missing {
			p.gaps = append(p.gaps, gap{percent(p.left(from)), percent(p.left(to) - p.left(from))})
		} else {
			p.trace(from, to)
		}
	}

	var bought, sold strings.Builder
	for i := range points {
		point := &points[i]
		if point.Reign != 0 {
			p.crowns = append(p.crowns, percent(p.middle(i)))
		}
		top := p.bar(&bought, i, size, point.Bought, peak)
		p.bar(&sold, i, top, point.Sold, peak)
	}
	p.bought, p.sold = bought.String(), sold.String()
	return p
}

// measure sets the scale of prices, and returns the greatest volume.
func (p *plot) measure() (peak uint256.Int) {
	var low, high uint256.Int
	if p.of.Priced {
		low, high = p.of.Open, p.of.Open
	}
	for i := range p.of.Points {
		if point := &p.of.Points[i]; !point.Missing {
			if high.IsZero() {
				low = point.Price
			}
			low, high, peak = amount.Min(low, point.Price), amount.Max(high, point.Price), amount.Max(peak, point.Volume())
		}
	}
	if high.IsZero() {
		return peak
	}
	// A scale of under 1% would make a cliff of a tremor.
	var half, least, middle uint256.Int
	half.Sub(&high, &low).Rsh(&half, 1)
	middle.Add(&low, &half)
	half = amount.Max(half, *least.Div(&middle, uint256.NewInt(200)))
	p.low = amount.SubOrZero(middle, half)
	p.span.Lsh(&half, 1)
	for _, price := range []uint256.Int{amount.Max(high, *new(uint256.Int).Add(&middle, &half)), middle, p.low} {
		p.axis = append(p.axis, amount.Price(price, amount.PriceDecimals))
	}
	return peak
}

// trace draws the price over a run of points.
func (p *plot) trace(from, to int) {
	points := p.of.Points
	first := points[from].Price
	if p.of.Priced {
		first = p.of.Open
	}
	var path strings.Builder
	path.WriteString("M" + pair(p.left(from), p.y(first)))
	for i := from; i < to; i++ {
		path.WriteString("L" + pair(p.middle(i), p.y(points[i].Price)))
	}
	path.WriteString("H" + strconv.Itoa(p.left(to)))
	p.line += path.String()
	p.area += path.String() + "V" + strconv.Itoa(size) + "H" + strconv.Itoa(p.left(from)) + "z"
}

// bar stands some volume on base, and returns its top. Any volume at all can be seen.
func (p *plot) bar(path *strings.Builder, point, base int, volume, peak uint256.Int) (top int) {
	if volume.IsZero() {
		return base
	}
	const leastHeight, widest = 6, 24
	top = base - max(int(amount.Scale(volume, peak, volumeRoom)), leastHeight)
	width := min(size*3/4/len(p.of.Points), widest)
	path.WriteString("M" + pair(p.middle(point)-width/2, base) + "V" + strconv.Itoa(top) + "h" + strconv.Itoa(width) + "V" + strconv.Itoa(base) + "z")
	return top
}

func pair(x, y int) string { return strconv.Itoa(x) + " " + strconv.Itoa(y) }
