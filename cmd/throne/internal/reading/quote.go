package reading

import (
	"context"
	"fmt"
	"io"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/launch"
	"throne/wasm/wallet"
)

// Trade is a trade as it was typed. A blank slippage or deadline is the site's default.
type Trade struct {
	Sell bool
	// Amount is what is paid or, with ExactOut, what is received.
	Amount             string
	ExactOut           bool
	Slippage, Deadline string
}

// Request reads the trade for a market.
func (t Trade) Request(m *swap.Market) (r swap.Request, err error) {
	r.Sell, r.ExactOut = t.Sell, t.ExactOut
	named, received := m.Sides(t.Sell)
	if t.ExactOut {
		named = received
	}
	if r.Amount, err = named.Parse(t.Amount); err != nil {
		return r, fmt.Errorf("the amount of %s: %w", named.Symbol, err)
	}
	if r.SlippageBps, err = swap.ParseSlippage(t.Slippage); err != nil {
		return r, fmt.Errorf("slippage: %w", err)
	}
	if r.Minutes, err = swap.ParseMinutes(t.Deadline); err != nil {
		return r, fmt.Errorf("deadline: %w", err)
	}
	return r, nil
}

// Market is a ticker's pool, which must be open.
func Market(t *throne.Ticker) (swap.Market, error) {
	if !t.Pool.Exists {
		return swap.Market{}, fmt.Errorf("$%s has no pool yet: its holder can open one with throne tx open-pool", t.Info.Symbol)
	}
	return launch.MarketOf(&t.TickerPage), nil
}

// Quote is what a trade would pay and receive now.
type Quote struct {
	At
	Symbol  string `json:"symbol"`
	Side    string `json:"side"`
	Pay     Money  `json:"pay"`
	Receive Money  `json:"receive"`
	// The worst that the slippage limit allows: one or the other.
	MinimumReceived *amount.JSON `json:"minimumReceived,omitempty"`
	MaximumPaid     *amount.JSON `json:"maximumPaid,omitempty"`
	SlippageBps     uint64       `json:"slippageBps"`
	ThroneFee       Money        `json:"throneFee"`
	PoolFee         Money        `json:"poolFee"`
	PriceImpactBps  uint64       `json:"priceImpactBps"`
	// Estimate says that the fees and the impact are not exact. Pay and Receive always are.
	Estimate bool     `json:"estimate"`
	Warnings []string `json:"warnings"`

	price string
	terms []wallet.Line
}

// Money is base units of a currency.
type Money struct {
	Currency
	Amount amount.JSON `json:"amount"`
}

func (m Money) String() string { return m.exact(m.Amount) }

// Quote prices a trade as the site does, with Uniswap's quoter having the last word.
func (s Source) Quote(ctx context.Context, typed string, trade Trade) (*Quote, error) {
	t, err := Ticker(ctx, s.Chain, s.Deployment, typed, common.Address{})
	if err != nil {
		return nil, err
	}
	market, err := Market(t)
	if err != nil {
		return nil, err
	}
	request, err := trade.Request(&market)
	if err != nil {
		return nil, err
	}
	p, err := (&swap.Trader{Chain: s.Chain, Deployment: s.Deployment}).Confirm(ctx, market, request)
	if err != nil {
		return nil, err
	}

	pay, get := currencyOf(p.Pay), currencyOf(p.Get)
	q := &Quote{
		At: at(t.Head), Symbol: t.Info.Symbol, Side: "buy", Pay: Money{pay, amount.JSON(p.Quote.In)}, Receive: Money{get, amount.JSON(p.Received())},
		SlippageBps: request.SlippageBps, ThroneFee: Money{get, amount.JSON(p.Quote.HookFee)}, PoolFee: Money{pay, amount.JSON(p.Quote.PoolFee)},
		PriceImpactBps: p.Quote.ImpactBps, Estimate: p.Quote.Estimate, Warnings: append([]string{}, p.Warnings()...),
		price: market.SpotPrice(), terms: p.Terms(),
	}
	if trade.Sell {
		q.Side = "sell"
	}
	if p.Quote.HookFeeOnInput {
		q.ThroneFee.Currency = pay
	}
	if trade.ExactOut {
		q.MaximumPaid = new(amount.JSON(p.Limit))
	} else {
		q.MinimumReceived = new(amount.JSON(p.LeastReceived()))
	}
	if market.Unvetted {
		q.Warnings = append(q.Warnings, throne.Unvetted)
	}
	return q, nil
}

func (q *Quote) Write(w io.Writer) {
	row(w, "You pay", q.Pay.String())
	row(w, "You receive", q.Receive.String())
	row(w, "Price now", q.price)
	for _, term := range q.terms {
		row(w, term.Label, term.Value)
	}
	for _, warning := range q.Warnings {
		row(w, "Warning", warning)
	}
	q.write(w)
}
