// Package trade is the panel that buys and sells a token in its pool, for any section.
package trade

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/wallet"
)

var directions = []string{"Buy", "Sell"}

var (
	errNoAmount  = errors.New("enter what you pay or what you receive")
	errBadAmount = errors.New("correct the amount")
)

// Balances is what the connected wallet holds.
type Balances struct {
	Token, Money uint256.Int
}

// Panel quotes each keystroke from the snapshot that its page gives it, and polls nothing itself.
// Only a trade that reaches liquidity which the snapshot does not describe is put to the quoter,
// and a purchase of an unvetted token, which may take a tax.
type Panel struct {
	kit.Wired
	render.Island
	kit.Form[typedAmount]
	Market *swap.Market
	// Balances is nil without a wallet, or when they could not be read.
	Balances *Balances

	// The direction and the limits stay from one trade to the next.
	direction         int
	slippage, minutes string
	quoter            quoterAnswer

	// Compute derives the rest.
	pay, get                side
	request                 swap.Request
	slippageErr, minutesErr error
	terms                   []wallet.Line
	warnings                []string
	blocked                 error
}

// typedAmount is the amount field last typed in. That one is exact, and the other is quoted.
type typedAmount struct {
	text     string
	exactOut bool
}

// A side is one of the two amount fields.
type side struct {
	asset      swap.Asset
	text, hint string
	err        error
}

func (c *Panel) selling() bool { return c.direction == 1 }
func (c *Panel) typedPay()     { c.Fields = typedAmount{text: c.pay.text} }
func (c *Panel) typedGet()     { c.Fields = typedAmount{text: c.get.text, exactOut: true} }
func (c *Panel) clear()        { c.Fields = typedAmount{} }

// Compute runs before each render.
func (c *Panel) Compute() {
	typed, quoted := &c.pay, &c.get
	if c.Fields.exactOut {
		typed, quoted = quoted, typed
	}
	c.pay.asset, c.get.asset = c.Market.Sides(c.selling())
	*typed, *quoted = side{asset: typed.asset, text: c.Fields.text}, side{asset: quoted.asset}
	c.terms = []wallet.Line{{Label: "Price", Value: c.Market.ShortPrice()}}
	c.warnings = nil

	err := c.readRequest(typed)
	if err == nil {
		err = c.quote(typed, quoted)
	} else {
		c.quoter.forget()
	}
	c.blocked = err

	if c.Balances != nil {
		c.pay.hint = strings.TrimSpace(c.pay.hint + " You have " + c.pay.asset.Short(c.balance(c.pay.asset)) + ".")
		c.get.hint = strings.TrimSpace(c.get.hint + " You have " + c.get.asset.Short(c.balance(c.get.asset)) + ".")
	}
}

func (c *Panel) readRequest(typed *side) error {
	r := swap.Request{Sell: c.selling(), ExactOut: c.Fields.exactOut}
	r.SlippageBps, c.slippageErr = swap.ParseSlippage(c.slippage)
	r.Minutes, c.minutesErr = swap.ParseMinutes(c.minutes)
	r.Amount, typed.err = typed.asset.Parse(typed.text)
	c.request = r

	switch {
	case errors.Is(typed.err, amount.ErrEmpty):
		return errNoAmount
	case typed.err != nil:
		return errBadAmount
	}
	return cmp.Or(c.slippageErr, c.minutesErr)
}

func (c *Panel) quote(typed, quoted *side) error {
	typed.hint = "Exactly " + c.spell(typed.asset, c.request.Amount) + "."
	p, err := c.Market.Preview(c.request)
	if p.Quote.Estimate || errors.Is(err, swap.ErrNeedsQuoter) || err == nil && c.Market.Unvetted && !c.selling() {
		p, err = c.confirmed(p, err)
	} else {
		c.quoter.forget()
	}
	if err != nil {
		return err
	}

	value := p.Received()
	if c.Fields.exactOut {
		value = p.Quote.In
	}
	quoted.text, quoted.hint = quoted.asset.Digits(value), "Quoted at "+c.spell(quoted.asset, value)+"."
	if c.quoter.pending() {
		quoted.hint = "An estimate, until Uniswap's quoter answers."
	}
	if p.Order.Amount != c.request.Amount {
		typed.hint = "Only " + typed.asset.Exact(p.Order.Amount) + " can be filled."
	}
	c.terms, c.warnings = append(c.terms, p.Terms()...), p.Warnings()

	if c.Balances == nil {
		return nil
	}
	return p.CheckBalance(c.balance(p.Pay))
}

// spell writes an amount exactly and, if it is ETH, in dollars too.
func (c *Panel) spell(asset swap.Asset, value uint256.Int) string {
	if !asset.IsETH() {
		return asset.Exact(value)
	}
	return asset.Exact(value) + c.App.InDollars(value)
}

func (c *Panel) balance(asset swap.Asset) uint256.Int {
	if asset == c.Market.Token {
		return c.Balances.Token
	}
	return c.Balances.Money
}

// maxAction is nil, which hides the button, while there is no balance to offer.
func (c *Panel) maxAction() func() {
	if c.Balances == nil {
		return nil
	}
	return func() {
		most := c.balance(c.pay.asset)
		if c.pay.asset.IsETH() {
			most = wallet.Spendable(most)
		}
		c.Fields = typedAmount{text: amount.Exact(most, c.pay.asset.Decimals)}
	}
}

func (c *Panel) limitsSummary() string {
	if c.slippageErr != nil || c.minutesErr != nil {
		return "Slippage and deadline need correcting"
	}
	return "Slippage " + amount.Percent(c.request.SlippageBps) + ", deadline " + strconv.FormatUint(c.request.Minutes, 10) + " min"
}

func (c *Panel) trader() *swap.Trader {
	return &swap.Trader{Chain: c.App.Chain, Deployment: &c.App.Deployment}
}

func (c *Panel) intent() wallet.Intent { return c.trader().Intent(*c.Market, c.request) }
