package census

import (
	"slices"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/launcher"
)

const (
	tickSpacing = 200 // of every pool that the launcher opens
	// poolsPerCall is about 6 million gas of storage reads.
	poolsPerCall = 1250
)

// Prices are pools at one block, by their tickers' symbols.
type Prices map[string]*swap.Market

// AskPrices adds to a batch the reads of these tokens' pools, one call for each 1,250. The function that it returns
// gives them once the batch is read.
//
// Anyone can push the price of a pool that holds no ETH down, for free. That is corrected only by [AskSpotPrices].
func AskPrices(batch *chain.Batch, file *deployment.File, tokens []Token) func() Prices {
	pooled := slices.DeleteFunc(slices.Clone(tokens), func(t Token) bool { return !t.HasPool })
	keys := make([]swap.Key, len(pooled))
	for i := range pooled {
		keys[i] = swap.Key{Currency1: pooled[i].Asset.Address, TickSpacing: tickSpacing, Hooks: file.Hook}
	}
	groups := make([][]swap.Pool, (len(keys)+poolsPerCall-1)/poolsPerCall)
	for i := range groups {
		chain.Into(batch, &groups[i], swap.ReadPrices(file.PoolManager, keys[i*poolsPerCall:min((i+1)*poolsPerCall, len(keys))]))
	}
	return func() Prices {
		prices := Prices{}
		for i, pool := range slices.Concat(groups...) {
			prices[pooled[i].Symbol] = &swap.Market{Pool: pool, Token: pooled[i].Asset, Money: swap.ETH}
		}
		return prices
	}
}

// AskSpotPrices is AskPrices for figures that are shown. With one more call for each pool, they equal its own page's.
func AskSpotPrices(batch *chain.Batch, file *deployment.File, tokens []Token) func() Prices {
	asked, locked := AskPrices(batch, file, tokens), make([]launcher.LockedLiquidity, len(tokens))
	for i := range tokens {
		if tokens[i].HasPool {
			chain.Into(batch, &locked[i], launcher.At(file.Launcher).LockedLiquidity(throne.TickerID(tokens[i].Symbol)))
		}
	}
	return func() Prices {
		prices := asked()
		for i := range tokens {
			if market := prices[tokens[i].Symbol]; market != nil {
				market.Pool.SetSolePosition(locked[i].TickLower, locked[i].TickUpper, locked[i].Liquidity)
			}
		}
		return prices
	}
}

// Worth values an amount of a token at its pool's price, in wei. ok is false without a price, or beyond 256 bits.
func (p Prices) Worth(t *Token, tokens uint256.Int) (wei uint256.Int, ok bool) {
	if market := p[t.Symbol]; market != nil {
		return market.Worth(tokens)
	}
	return wei, false
}

// MarketCap is the worth of a token's whole supply.
func (p Prices) MarketCap(t *Token) (wei uint256.Int, ok bool) {
	if t.Supply == nil {
		return wei, false
	}
	return p.Worth(t, *t.Supply)
}

// Fees is all that a ticker has earned, with its tokens at today's price. Tokens that cannot be valued count for nothing.
func (p Prices) Fees(t *Token) uint256.Int {
	if worth, ok := p.Worth(t, t.FeesToken); ok {
		if total, err := amount.Add(t.FeesETH, worth); err == nil {
			return total
		}
	}
	return t.FeesETH
}
