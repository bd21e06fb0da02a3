package coalition

import (
	"errors"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/ui/throne/internal/share"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/coalition"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

// JoinForm stakes through a coalition, and shows beforehand what that pays and earns.
type JoinForm struct {
	kit.Wired
	render.Island
	kit.Form[joinFields]
	Live *feed
	Row  *coalition.Row

	suggested   string
	room, stake uint256.Int
	toWin       uint256.Int        // zero if the coalition wins as things stand
	preview     *coalition.Preview // nil without a valid stake
	err         error
}

type joinFields struct{ stake string }

// Init fills in the stake that a link suggests for the challenger.
func (c *JoinForm) Init() {
	if link, ok := share.Suggested(c.App, c.Live.Value); ok && link.Side == settle.Challenger {
		c.Fields.stake, c.suggested = link.Stake, link.Stake
	}
}

// Compute runs before each render.
func (c *JoinForm) Compute() {
	result, _ := settle.Settle(throne.Totals(c.Row.Info())) // the preview fails for the same reason
	c.room, c.toWin, c.preview = c.Row.Room(), result.ToFlip, nil
	if c.stake, c.err = amount.ParseETH(c.Fields.stake); c.err == nil && !c.stake.IsZero() {
		c.preview, c.err = c.Row.Scenario(c.stake, c.Live.Now()).Preview()
	}
}

func (c *JoinForm) fill(wei uint256.Int) { c.Fields.stake = amount.Exact(wei, amount.ETHDecimals) }

// max is nil, which hides the button, while the balance is unknown.
func (c *JoinForm) max() func() {
	if !c.Live.ForViewer() {
		return nil
	}
	return func() { c.fill(amount.Min(c.room, wallet.Spendable(c.Live.Value.Viewer.EthBalance))) }
}

func (c *JoinForm) hint() (hint string) {
	if c.preview != nil {
		hint = kit.Pick(c.Fields.stake == c.suggested, "Your link suggests ", "Read as ") + amount.ExactETH(c.stake) + c.App.InDollars(c.stake) + ". "
	}
	return hint + "There is room for " + amount.ShortETH(c.room) + "." + balanceHint(c.Live)
}

func (c *JoinForm) blocked() error {
	switch {
	case c.room.IsZero():
		return errors.New("the coalition is full: only a larger defence makes more room")
	case c.err == nil && c.preview == nil:
		return errors.New("a stake must be more than zero")
	case c.preview == nil:
		return errors.New("enter an amount to see what it would pay")
	}
	return checkFunds(c.Live, c.stake)
}

func (c *JoinForm) join() wallet.Intent { return actions(c.App).Join(c.Row.Coalition, c.stake) }
