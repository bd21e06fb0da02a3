package calculator

import (
	"cmp"
	"errors"
	"strings"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/coalition"
	"throne/wasm/throne/settle"
)

// Coalition previews the page's stake as one that joins a coalition.
type Coalition struct {
	Page *Page

	preview *coalition.Preview
	problem error // why preview is nil
	week    uint256.Int
	weekErr error
}

// Compute runs before each render.
func (c *Coalition) Compute() {
	f := &c.Page.form
	c.preview, c.problem = f.joining()
	if c.weekErr = f.check(dailyVolume, cut); c.weekErr == nil {
		c.week, c.weekErr = settle.Earnings(f.entries[dailyVolume].value, f.entries[cut].value.Uint64(), 7)
	}
}

func (c *Coalition) premise() string {
	if c.preview != nil && c.preview.Member.Organiser {
		return "With nothing on the challenger's side, your stake starts the coalition and you are its organiser."
	}
	return "Your stake above, joined to a coalition on the challenger's side. Its members are taken to have joined at the opening."
}

func (f *form) joining() (*coalition.Preview, error) {
	if err := cmp.Or(f.check(challengerTotal, stake), f.check(coalitionStake, hoursLeft)); err != nil {
		return nil, err
	}
	if f.entries[stake].value.IsZero() {
		return nil, errors.New("enter your stake above to see its share")
	}
	const hour = 3600
	whole, _ := amount.Pow10(hourDecimals)
	seconds, err := amount.MulDivDown(f.valueOrBlank(hoursLeft), amount.New(hour), whole)
	if err != nil || !seconds.IsUint64() {
		seconds = amount.New(settle.Window + 1) // which the preview refuses in words
	}
	return coalition.Sketch{
		Totals: f.totals(), Stake: f.entries[stake].value, SecondsLeft: seconds.Uint64(),
		Staked: f.entries[coalitionStake].value, Goal: f.valueOrBlank(goal), FeeBps: f.entries[organiserFee].value.Uint64(),
	}.Preview()
}

// valueOrBlank is for an input that stands for more than zero while it is blank.
func (f *form) valueOrBlank(input int) uint256.Int {
	value, _ := inputs[input].parse(cmp.Or(strings.TrimSpace(f.entries[input].typed), inputs[input].blank))
	return value
}
