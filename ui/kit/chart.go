package kit

import (
	"strconv"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// Point is one value of a Chart, with the words that stand for it.
type Point struct {
	When, Text string
	Value      uint256.Int
}

// Chart draws evenly spaced points, oldest first, from zero: as bars, or else as a stepped line.
type Chart struct {
	Label  string
	Points []Point
	Bars   bool

	listed bool
}

func (c *Chart) peak() Point {
	var peak Point
	for i := range c.Points {
		if i == 0 || c.Points[i].Value.Gt(&peak.Value) {
			peak = c.Points[i]
		}
	}
	return peak
}

func (c *Chart) path() string {
	const width, height = 1000, 100
	top, path := c.peak().Value, ""
	for i, point := range c.Points {
		left, right := i*width/len(c.Points), (i+1)*width/len(c.Points)
		size := int(amount.Scale(point.Value, top, height))
		if !point.Value.IsZero() {
			size = max(size, 1)
		}
		y := strconv.Itoa(height - size)
		if c.Bars {
			gap := (right - left) / 8
			path += "M" + strconv.Itoa(left+gap) + " 100V" + y + "H" + strconv.Itoa(right-gap) + "V100z"
		} else {
			path += Pick(i == 0, "M0 ", "V") + y + "H" + strconv.Itoa(right)
		}
	}
	return path
}
