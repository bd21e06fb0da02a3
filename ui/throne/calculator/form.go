// Package calculator is the page #/preview: hypothetical stakes, pledge lists and
// fees. It needs no deployment, wallet or network.
package calculator

import (
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/coalition"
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
	coalitionStake
	goal
	organiserFee
	hoursLeft
	inputCount
)

// A unit is what an input counts, and how it is read.
type unit struct {
	symbol   string
	decimals uint8
	parse    func(typed string) (uint256.Int, error)
}

var (
	ether = unit{"ETH", amount.ETHDecimals, amount.ParseETH}
	hours = unit{"hours", hourDecimals, func(typed string) (uint256.Int, error) {
		return amount.Parse(typed, hourDecimals, "hours", "hour", "h")
	}}
)

// hourDecimals is enough to name any second.
const hourDecimals = 4

func percent(most uint64, tooHigh error) unit {
	return unit{"%", 2, func(typed string) (uint256.Int, error) {
		bps, err := amount.ParsePercent(typed)
		if err == nil && bps > most {
			return uint256.Int{}, tooHigh
		}
		return amount.New(bps), err
	}}
}

// inputs gives each one its key in a link, which is also its id in the page, and what it stands for while blank.
var inputs = [inputCount]struct {
	key, label, blank string
	unit
}{
	challengerTotal: {"challenger", "For the challenger", "0", ether},
	reigningTotal:   {"reigning", "For the holder", "0", ether},
	stake:           {"stake", "Amount", "0", ether},
	ownChallenger:   {"own-challenger", "Mine, for the challenger", "0", ether},
	ownReigning:     {"own-reigning", "Mine, for the holder", "0", ether},
	swapOutput:      {"swap", "A trade worth", "0", ether},
	dailyVolume:     {"volume", "Volume a day", "0", ether},
	cut:             {"cut", "The throne's fee", "0", percent(settle.MaxCutBps, settle.ErrCutTooHigh)},
	coalitionStake:  {"coalition-stake", "Members' stake", "All", ether},
	goal:            {"goal", "Goal", "1", ether},
	organiserFee:    {"fee", "Organiser's fee", "0", percent(coalition.MaxFeeBps, coalition.ErrFeeTooHigh)},
	hoursLeft:       {"hours-left", "Time left", "72", hours},
}

// entry is what was typed into an input, and how it reads. Blank reads as zero.
type entry struct {
	typed string
	value uint256.Int // in the smallest part of its unit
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
		if e.value, e.err = inputs[input].parse(e.typed); errors.Is(e.err, amount.ErrEmpty) {
			e.err = nil
		}
	}
}

// set fills an input with a value, written exactly.
func (f *form) set(input int, value uint256.Int) {
	f.entries[input] = entry{typed: exact(input, value), value: value}
}

func exact(input int, value uint256.Int) string { return amount.Exact(value, inputs[input].decimals) }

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
