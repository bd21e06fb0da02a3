package outcome

import (
	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

// The payouts take this band of the chart's height; labels go above it.
const plotTop, plotHeight = 2800, 6200

// LateChart draws the payout as the other side adds a late stake, with each
// tipping point marked and a slider that reads the curve out.
type LateChart struct {
	Preview *settle.Preview

	curve            []settle.LatePoint
	tips             []*settle.LatePoint
	stretches        []stretch
	reach, low, high uint256.Int // the ends of the axes
	even             uint64      // the height at which the payout equals the stake
	slider           int
}

// stretch is a shape for a part of the curve over which the winner stays the same.
type stretch struct{ class, path string }

// Compute runs before each render.
func (c *LateChart) Compute() {
	staked := c.Preview.Position.Total()
	c.curve, c.tips, c.stretches = c.Preview.LateCurve(), nil, nil
	c.reach, c.low, c.high = c.curve[len(c.curve)-1].Late, staked, staked
	for i := range c.curve {
		c.low, c.high = amount.Min(c.low, c.curve[i].Payout), amount.Max(c.high, c.curve[i].Payout)
	}
	c.even = c.y(staked)

	first := 0
	for i := range c.curve {
		if c.curve[i].Tips {
			c.tips = append(c.tips, &c.curve[i])
			c.trace(c.curve[first:i])
			first = i
		}
	}
	c.trace(c.curve[first:])
}

// trace adds the line through points, and the area between it and breaking even.
func (c *LateChart) trace(points []settle.LatePoint) {
	first, last := &points[0], &points[len(points)-1]
	line := "M"
	for i := range points {
		line += coordinates(c.x(&points[i]), c.y(points[i].Payout)) + " "
	}
	area := line + coordinates(c.x(last), c.even) + " " + coordinates(c.x(first), c.even) + "z"
	c.stretches = append(c.stretches, stretch{"area " + tone(first), area}, stretch{"line " + tone(first), line})
}

func (c *LateChart) x(point *settle.LatePoint) uint64 { return amount.Scale(point.Late, c.reach, span) }

func (c *LateChart) y(payout uint256.Int) uint64 {
	return plotTop + plotHeight - amount.Scale(amount.SubOrZero(payout, c.low), amount.SubOrZero(c.high, c.low), plotHeight)
}

// picked is the last point at or before the slider.
func (c *LateChart) picked() *settle.LatePoint {
	at := 0
	for c.slider > 0 && at+1 < len(c.curve) && c.x(&c.curve[at+1]) <= uint64(c.slider)*span/100 {
		at++
	}
	return &c.curve[at]
}

func tone(point *settle.LatePoint) string { return kit.Pick(point.Wins, "good", "bad") }

func (c *LateChart) caption() string {
	rival := "the " + c.Preview.Side.Other().Phrase()
	switch len(c.tips) {
	case 1:
		return "Your side loses if " + rival + " adds " + amount.SpokenETH(c.tips[0].Late) + " or more. A stake in the last second cannot be answered."
	case 2:
		return "If " + rival + " adds " + amount.SpokenETH(c.tips[0].Late) + " it supplies the quorum, and your side wins. From " +
			amount.SpokenETH(c.tips[1].Late) + " your side loses again."
	}
	return "No stake by " + rival + " changes the winner."
}

func (c *LateChart) readout() string {
	point := c.picked()
	return kit.Pick(point.Late.IsZero(), "With no late stake", "With "+amount.ShortETH(point.Late)+" more against it") +
		", your side " + kit.Pick(point.Wins, "wins", "loses") + " and you are paid " + amount.ShortETH(point.Payout) + "."
}
