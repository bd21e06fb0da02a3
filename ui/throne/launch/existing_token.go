package launch

import (
	"cmp"
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/recipient"
	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne/launch"
	"throne/wasm/wallet"
)

var errNoOpening = errors.New("enter the seed and the price")

// ExistingToken registers a token that is already deployed, then opens its pool.
type ExistingToken struct {
	kit.Wired
	kit.Form[existingFields]
	// Address is what the form starts with.
	Address string

	// The token outlasts the form: one wallet may register it, and another open its pool.
	address    string
	inspection lookup[*launch.Existing]

	// Compute derives the rest.
	token                    *launch.Existing // nil until the typed address has been read
	holder                   common.Address
	parseErr, beneficiaryErr error
	opening                  *launch.Opening
	errs                     launch.OpeningErrors
}

type existingFields struct {
	beneficiary string
	opening     launch.OpeningForm
}

// Init runs once.
func (c *ExistingToken) Init() {
	c.address = c.Address
	c.Prefill(existingFields{opening: launch.OpeningForm{PriceOfAll: true}})
}

// Compute runs before each render.
func (c *ExistingToken) Compute() {
	file := &c.App.Deployment
	var address common.Address
	address, c.parseErr = file.ParseAddress(c.address)
	c.holder, c.beneficiaryErr = recipient.Parse(file, c.Fields.beneficiary, address)

	c.inspection.follow(c.App, kit.Pick(c.parseErr == nil, address.Hex(), ""),
		func(ctx context.Context, r chain.Reader, viewer common.Address) (*launch.Existing, error) {
			return launch.Inspect(ctx, r, file, address, viewer)
		})

	c.token, c.opening = nil, nil
	if c.inspection.answered() {
		c.token = c.inspection.Value
		c.opening, c.errs = c.Fields.opening.Parse(c.token.Token, launch.DefaultCutBps)
	}
}

func (c *ExistingToken) at(stage launch.Stage) bool {
	return c.token != nil && c.token.Unfit == nil && c.token.Stage == stage
}

func (c *ExistingToken) addressErr() error {
	switch {
	case c.parseErr != nil || !c.inspection.current():
		return c.parseErr
	case c.token != nil:
		return cmp.Or(c.inspection.Err, c.token.Unfit)
	}
	return c.inspection.Err
}

func (c *ExistingToken) addressHint() string {
	switch {
	case c.parseErr != nil:
		return "The ticker is the token's own symbol."
	case c.token == nil:
		return "Looking it up…"
	}
	found := "It calls itself “" + c.token.Name + "”."
	return found + kit.Pick(c.at(launch.Unregistered), " $"+c.token.Token.Symbol+" is free.", "")
}

func (c *ExistingToken) knowsBalance() bool {
	return c.inspection.ForViewer() && c.token.BalanceErr == nil
}

func (c *ExistingToken) seedHint() string {
	return "The tokens to lock." + kit.Pick(c.knowsBalance(), " You have "+c.token.Token.Short(c.token.Balance)+".", "")
}

func (c *ExistingToken) maxAction() func() {
	if !c.knowsBalance() {
		return nil
	}
	return func() { c.Fields.opening.Amount = amount.Exact(c.token.Balance, c.token.Token.Decimals) }
}

func (c *ExistingToken) cannotOpen() error {
	connected := c.inspection.ForViewer()
	// Without a wallet the button offers to connect one, so only what stops the holder stops it.
	account := c.token.Holder
	if connected {
		account = c.inspection.Viewer
	}
	switch err := c.token.CanOpen(account); {
	case err != nil:
		return err
	case c.opening == nil:
		return errNoOpening
	case connected:
		return c.token.CanAfford(c.opening)
	}
	return nil
}

func (c *ExistingToken) register() wallet.Intent {
	return launch.Register(c.App.Chain, &c.App.Deployment, c.token.Token.Address, c.holder)
}

func (c *ExistingToken) openPool() wallet.Intent {
	return launch.OpenPool(c.App.Chain, &c.App.Deployment, c.opening)
}
