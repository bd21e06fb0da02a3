package coalition

import (
	"cmp"
	"errors"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/wasm/amount"
	"throne/wasm/throne/coalition"
	"throne/wasm/wallet"
)

// CreateForm opens a challenge as a coalition.
type CreateForm struct {
	kit.Wired
	render.Island
	kit.Form[createFields]
	Live *feed

	stake, goal               uint256.Int
	feeBps                    uint64
	stakeErr, goalErr, feeErr error
	preview                   *coalition.Preview // nil unless every field is valid
}

type createFields struct{ stake, goal, fee string }

// Init runs before the first render.
func (c *CreateForm) Init() { c.Prefill(createFields{goal: "1", fee: "0"}) }

// Compute runs before each render.
func (c *CreateForm) Compute() {
	if c.goal, c.goalErr = amount.ParseETH(c.Fields.goal); c.goalErr == nil {
		c.goalErr = coalition.CheckGoal(c.goal)
	}
	if c.feeBps, c.feeErr = amount.ParsePercent(c.Fields.fee); c.feeErr == nil || errors.Is(c.feeErr, amount.ErrEmpty) {
		c.feeErr = coalition.CheckFee(c.feeBps)
	}
	c.preview = nil
	if c.stake, c.stakeErr = amount.ParseETH(c.Fields.stake); cmp.Or(c.stakeErr, c.goalErr, c.feeErr) == nil {
		c.preview, c.stakeErr = coalition.Founding(c.feeBps, c.goal, c.stake).Preview()
	}
}

func (c *CreateForm) stakeHint() string {
	return kit.Pick(c.preview == nil, "At least 0.01 ETH, the bond.", "Read as "+amount.ExactETH(c.stake)+c.App.InDollars(c.stake)+".") + balanceHint(c.Live)
}

func (c *CreateForm) blocked() error {
	var incomplete error
	switch {
	case c.goalErr != nil:
		incomplete = errors.New("enter a goal of 0.05 ETH or more")
	case c.feeErr != nil:
		incomplete = errors.New("enter a fee from 0 to 10%")
	case c.preview == nil:
		incomplete = errors.New("enter your stake to see what it would pay")
	}
	return cmp.Or(c.Live.Value.CheckOpen(c.Live.Now()), coalition.CheckCut(c.Live.Value), incomplete, checkFunds(c.Live, c.stake))
}

func (c *CreateForm) create() wallet.Intent {
	return actions(c.App).Create(c.Live.Value.Info.Symbol, c.feeBps, c.goal, c.stake)
}
