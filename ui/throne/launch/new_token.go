package launch

import (
	"cmp"
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/recipient"
	"throne/ui/kit"
	"throne/wasm/chain"
	"throne/wasm/swap"
	"throne/wasm/throne/launch"
	"throne/wasm/wallet"
)

const beneficiaryHint = "The first holder of the throne. Leave it blank to hold it yourself."

var errIncomplete = errors.New("fill in the name, the symbol, the supply and the price, and correct what is marked")

// NewToken is the form that launches a token.
type NewToken struct {
	kit.Wired
	kit.Form[launch.Form]
	// Symbol is what the form starts with.
	Symbol string

	launch       launch.Launch
	errs         launch.FormErrors
	availability lookup[launch.Availability]
}

// Init runs once.
func (c *NewToken) Init() {
	c.Prefill(launch.Form{
		ChainID: c.App.Deployment.ChainID, Symbol: c.Symbol, Cut: "1",
		Opening: launch.DefaultOpening(),
	})
}

// Compute runs before each render.
func (c *NewToken) Compute() {
	c.launch, c.errs = c.Fields.Parse()
	file, symbol := &c.App.Deployment, c.launch.Symbol
	_, c.errs.Beneficiary = recipient.Parse(file, c.Fields.Beneficiary)
	c.availability.follow(c.App, symbol, func(ctx context.Context, r chain.Reader, _ common.Address) (launch.Availability, error) {
		return launch.CheckSymbol(ctx, r, file, symbol)
	})
}

// token is the one to be launched, which like every such token has the decimals of ETH.
func (c *NewToken) token() swap.Asset {
	return swap.Asset{Address: common.MaxAddress, Symbol: c.launch.Symbol, Decimals: swap.ETH.Decimals}
}

func (c *NewToken) taken() error {
	if !c.availability.answered() {
		return nil
	}
	return c.availability.Value.Taken()
}

func (c *NewToken) symbolErr() error { return cmp.Or(c.errs.Symbol, c.taken()) }

func (c *NewToken) symbolHint() string {
	ticker := "$" + c.launch.Symbol
	switch {
	case c.errs.Symbol != nil:
		return "1 to 16 letters and digits."
	case c.availability.current() && c.availability.Err != nil:
		return "Could not check whether " + ticker + " is free. " + kit.Sentence(c.availability.Err)
	case c.availability.answered():
		return ticker + " is free."
	}
	return "Checking " + ticker + "…"
}

func (c *NewToken) warnings() []string {
	if !c.availability.answered() || c.taken() != nil {
		return nil
	}
	return c.availability.Value.Warnings()
}

func (c *NewToken) label() string {
	label := kit.Pick(c.launch.Symbol == "", "Launch the token", "Launch $"+c.launch.Symbol)
	return label + kit.Pick(c.launch.FirstBuy == nil, "", " and buy")
}

func (c *NewToken) firstBuyHint() string {
	first := c.launch.FirstBuy
	if first == nil {
		return "Optional. It is part of the launch, so nobody can buy before you."
	}
	return "You get " + c.launch.Opening.Market.Token.Short(first.Received) + ", " + first.Share() + " of the supply."
}

func (c *NewToken) blocked() error {
	if c.errs.Any() {
		return errIncomplete
	}
	return c.taken()
}

func (c *NewToken) intent() wallet.Intent { return c.launch.Intent(c.App.Chain, &c.App.Deployment) }
