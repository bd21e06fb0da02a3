// Package market shows a ticker's pool: its price, chart and latest trades, and the trade panel.
package market

import (
	"throne/ui/kit"
	"throne/ui/trade"
	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/launch"
)

// Card trades a ticker and says what is locked in its pool.
type Card struct {
	Page *lens.TickerPage
	// Feed is the one that Page comes from.
	Feed *kit.Feed

	market swap.Market
}

// Compute runs before each render.
func (c *Card) Compute() { c.market = launch.MarketOf(c.Page) }

func (c *Card) balances() *trade.Balances {
	viewer := &c.Page.Viewer
	if !c.Feed.ForViewer() || !viewer.TokenBalanceOk {
		return nil
	}
	return &trade.Balances{Token: viewer.TokenBalance, Money: viewer.EthBalance}
}

func (c *Card) liquidity() string {
	locked := &c.Page.Pool.Locked
	if locked.Launched {
		return "Liquidity is locked for good: the whole supply went into this pool, and nobody can withdraw it or mint more."
	}
	words := "A seed of " + c.market.Token.Short(locked.Amount) + c.shareOfSupply() + " is locked in this pool for good."
	if !c.Page.Token.DecimalsOk {
		words += " The token does not state its decimals, so amounts are in its smallest unit."
	}
	return words
}

// shareOfSupply keeps a seed of a few wei from reading as a market.
func (c *Card) shareOfSupply() string {
	bps, err := amount.MulDivDown(c.Page.Pool.Locked.Amount, amount.New(10_000), c.Page.Token.TotalSupply)
	switch {
	case !c.Page.Token.TotalSupplyOk || err != nil || !bps.IsUint64():
		return ""
	case bps.IsZero():
		return " (under 0.01% of the supply)"
	}
	return " (" + amount.Percent(bps.Uint64()) + " of the supply)"
}
