package ticker

import (
	"errors"
	"slices"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/ui/throne/internal/share"
	"throne/ui/throne/parts"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

// choices are the sides in the order of their buttons.
var choices = []settle.Side{settle.Challenger, settle.Reigning}

// StakeForm places a stake, and shows beforehand what it pays either way.
type StakeForm struct {
	kit.Wired
	render.Island
	kit.Form[stakeFields]
	Live   *feed
	Result *settle.Result

	suggested stakeFields
	scenario  settle.Scenario
	preview   *settle.Preview // nil without a valid stake
	err       error
}

type stakeFields struct {
	choice int
	chosen bool // by the visitor or a link, and not by default
	amount string
}

// Init fills in what the link suggests. It does not Prefill, or the amount would return after it was staked.
func (c *StakeForm) Init() {
	if link, ok := share.Suggested(c.App, c.Live.Value); ok {
		c.Fields = stakeFields{slices.Index(choices, link.Side), true, link.Stake}
		c.suggested = c.Fields
	}
}

// Compute runs before each render.
func (c *StakeForm) Compute() {
	if c.Fields == (stakeFields{}) && viewerHolds(c.Live) {
		c.Fields.choice = slices.Index(choices, settle.Reigning)
	}
	c.scenario, c.preview = settle.Scenario{Totals: c.Result.Totals, Side: c.side()}, nil
	if c.Live.ForViewer() {
		c.scenario.Own = throne.Own(&c.Live.Value.Challenges[0])
	}
	if c.scenario.Stake, c.err = amount.ParseETH(c.Fields.amount); c.err == nil && !c.scenario.Stake.IsZero() {
		c.preview, c.err = c.scenario.Preview()
	}
}

func (c *StakeForm) side() settle.Side { return choices[c.Fields.choice] }

func (c *StakeForm) fill(side settle.Side, wei uint256.Int) {
	c.Fields = stakeFields{slices.Index(choices, side), true, amount.Exact(wei, 18)}
}

// max is nil, which hides the button, while the balance is unknown.
func (c *StakeForm) max() func() {
	if !c.Live.ForViewer() {
		return nil
	}
	return func() { c.fill(c.side(), wallet.Spendable(c.Live.Value.Viewer.EthBalance)) }
}

func (c *StakeForm) hint() (hint string) {
	if c.preview != nil {
		hint = kit.Pick(c.Fields == c.suggested, "Your link suggests ", "Read as ") + amount.ExactETH(c.scenario.Stake) + c.App.InDollars(c.scenario.Stake) + ". "
	}
	if c.Live.ForViewer() {
		hint += "You have " + amount.ShortETH(c.Live.Value.Viewer.EthBalance) + "."
	}
	if own := c.scenario.Own.Total(); !own.IsZero() {
		hint += " You have already staked " + amount.ShortETH(own) + " in this challenge."
	}
	return hint
}

func (c *StakeForm) blocked() error {
	switch {
	case c.err == nil && c.preview == nil:
		return errors.New("a stake must be more than zero")
	case c.preview == nil:
		return errors.New("enter an amount to see what it would pay")
	case c.Live.ForViewer() && c.scenario.Stake.Gt(&c.Live.Value.Viewer.EthBalance):
		return errors.New("that is more ETH than this wallet has")
	}
	return nil
}

func (c *StakeForm) stake() wallet.Intent {
	return parts.Actions(c.App).Stake(c.Live.Value.Latest().ID, c.side(), c.scenario.Stake)
}
