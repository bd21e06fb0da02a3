// Package calculator is the page #/preview: hypothetical stakes, pledge lists and
// fees. It needs no deployment, wallet or network.
package calculator

import (
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

// The form's inputs.
const (
	challengerTotal = iota
	reigningTotal
	stake
	ownChallenger
	ownReigning
	swapOutput
	dailyVolume
	cut
	inputCount
)

// inputs gives each one its key in a link, which is also its id in the page.
var inputs = [inputCount]struct{ key, label string }{
	challengerTotal: {"challenger", "Challenger side"},
	reigningTotal:   {"reigning", "Reigning side"},
	stake:           {"stake", "Amount"},
	ownChallenger:   {"own-challenger", "As a challenger"},
	ownReigning:     {"own-reigning", "As a defender"},
	swapOutput:      {"swap", "A swap worth"},
	dailyVolume:     {"volume", "Volume a day"},
	cut:             {"cut", "The pool's cut"},
}

// entry is what was typed into an input, and how it reads. Blank reads as zero.
type entry struct {
	typed string
	value uint256.Int // wei, or basis points for the cut
	err   error
}

// form is the whole scenario.
type form struct {
	entries  [inputCount]entry
	side     settle.Side
	deadline uint64 // of the live challenge that it started from, or zero
}

func exampleForm() form {
	f := form{side: settle.Challenger}
	for input, typed := range [inputCount]string{
		challengerTotal: "0.2", reigningTotal: "0.3", stake: "0.25", swapOutput: "1", dailyVolume: "25", cut: "1",
	} {
		f.entries[input].typed = typed
	}
	f.read()
	return f
}

// read parses every entry.
func (f *form) read() {
	for input := range f.entries {
		e := &f.entries[input]
		if input == cut {
			e.value, e.err = readCut(e.typed)
		} else {
			e.value, e.err = amount.ParseETH(e.typed)
		}
		if errors.Is(e.err, amount.ErrEmpty) {
			e.err = nil
		}
	}
}

func readCut(typed string) (uint256.Int, error) {
	bps, err := amount.ParsePercent(typed)
	if err == nil && bps > settle.MaxCutBps {
		return uint256.Int{}, settle.ErrCutTooHigh
	}
	return amount.New(bps), err
}

// set fills an input with a value, written exactly.
func (f *form) set(input int, value uint256.Int) {
	f.entries[input] = entry{typed: exact(input, value), value: value}
}

func exact(input int, value uint256.Int) string {
	if input == cut {
		return amount.Exact(value, 2)
	}
	return amount.Exact(value, amount.ETHDecimals)
}

// check fails if any input from first to last does not read.
func (f *form) check(first, last int) error {
	for input := first; input <= last; input++ {
		if f.entries[input].err != nil {
			return errors.New("correct the field “" + inputs[input].label + "” to see the result")
		}
	}
	return nil
}

func (f *form) totals() settle.Stakes {
	return settle.Stakes{Challenger: f.entries[challengerTotal].value, Reigning: f.entries[reigningTotal].value}
}

// standing settles the challenge as it is before the stake.
func (f *form) standing() (*settle.Result, error) {
	if err := f.check(challengerTotal, reigningTotal); err != nil {
		return nil, err
	}
	result, err := settle.Settle(f.totals())
	if err != nil {
		return nil, err
	}
	return &result, nil
}

func (f *form) preview() (*settle.Preview, error) {
	if err := f.check(challengerTotal, ownReigning); err != nil {
		return nil, err
	}
	own := settle.Stakes{Challenger: f.entries[ownChallenger].value, Reigning: f.entries[ownReigning].value}
	return settle.Scenario{Totals: f.totals(), Own: own, Side: f.side, Stake: f.entries[stake].value}.Preview()
}
