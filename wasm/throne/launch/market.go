// Package launch starts a ticker: a new token with its pool in one transaction, or an existing token
// in two. It also describes the pools that result, for trading.
package launch

import (
	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

// MarketOf returns a ticker's pool as a market.
func MarketOf(page *lens.TickerPage) swap.Market {
	facts := &page.Pool
	pool := swap.Pool{
		Key:         swap.Key(facts.Key),
		SqrtPrice:   facts.SqrtPriceX96,
		Tick:        facts.Tick,
		Liquidity:   facts.Liquidity,
		LPFee:       facts.Key.Fee,
		ProtocolFee: facts.ProtocolFee,
	}
	pool.SetSolePosition(facts.Locked.TickLower, facts.Locked.TickUpper, facts.Locked.Liquidity)
	pool.Surveyed = pool.Surveyed && facts.SoleLiquidity
	market := newMarket(&pool, throne.AssetOf(&page.Info, &page.Token), facts.CutBps)
	market.Unvetted = !facts.Locked.Launched
	return market
}

func newMarket(pool *swap.Pool, token swap.Asset, cutBps uint16) swap.Market {
	return swap.Market{
		Pool:    *pool,
		Token:   token,
		Money:   swap.ETH,
		Hook:    swap.Cut(cutBps),
		FeeName: "Throne's fee (" + amount.Percent(uint64(cutBps)) + ")",
	}
}
