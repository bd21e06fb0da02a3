package vault

import (
	"slices"
	"strconv"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/vault"
)

var seriesNames = []string{"Book value", "Price", "Float", "Pending", "Burned", "Tendered"}

// pick returns the figure that seriesNames has at that index.
func pick(p *vault.Point, series int) (uint256.Int, kit.Unit) {
	values := [...]uint256.Int{p.BookValue, p.Price, p.Float, p.Pending, p.Burned, p.Tendered}
	units := [...]kit.Unit{perMillionUnit, perMillionUnit, imdUnit, imdUnit, imdUnit, perkUnit}
	return values[series], units[series]
}

// HistoryCard charts one figure at a time over the vault's life.
type HistoryCard struct {
	Past *past

	series int
}

func (c *HistoryCard) label() string {
	_, unit := pick(&vault.Point{}, c.series)
	return seriesNames[c.series] + kit.Pick(unit == perMillionUnit, " per million PERK", "")
}

func (c *HistoryCard) points() []kit.Point {
	history, live := c.Past.points, c.Past.live
	if c.Past.complete() {
		history = append(slices.Clip(history), live.Value.Point())
	}
	points := make([]kit.Point, 0, len(history))
	for i := range history {
		value, unit := pick(&history[i], c.series)
		if seriesNames[c.series] == "Price" && value.IsZero() {
			continue // unknown before the first swap
		}
		when := "Block " + strconv.FormatUint(history[i].Block, 10)
		switch { // logs carry no time, so only the two ends have a date
		case history[i].Block == live.Head.Number:
			when = text.Date(live.Head.Time)
		case i == 0:
			when = "From " + text.Date(c.Past.history.Since)
		}
		points = append(points, kit.Point{When: when, Value: value, Text: amount.Short(value, unit.Decimals) + " " + unit.Symbol})
	}
	return points
}

func (c *HistoryCard) progress() string {
	h := &c.Past.history
	switch {
	case c.Past.reading.Running():
		return "Reading the vault's logs…"
	case h.Since == 0:
		return "No logs have been read yet."
	}
	const steps = "From the vault's logs, in equal steps of blocks."
	if c.Past.complete() {
		return steps
	}
	return steps + " Blocks from " + strconv.FormatUint(h.Next(), 10) + " on have not been read yet."
}
