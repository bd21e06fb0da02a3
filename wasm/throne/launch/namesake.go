package launch

import (
	"slices"
	"strings"

	"throne/wasm/deployment"
	"throne/wasm/internal/stocks"
)

// wellKnown are the coins that a buyer is likeliest to take a new token for.
const wellKnown = "ETH WETH STETH WSTETH BTC WBTC CBBTC USD USDC USDT USDG USDE USDS DAI PYUSD EUR EURC " +
	"SOL BNB XRP ADA TRX AVAX LINK UNI AAVE ARB OP DOGE SHIB PEPE HOOD"

// namesake says what else goes by a symbol, or is "". It knows the listed Stock Tokens, not those found from logs.
func namesake(file *deployment.File, symbol string) string {
	listed := stocks.Robinhood()
	if file.Assay != nil {
		listed = append(listed, file.Assay.Tokens...)
	}
	switch {
	case slices.ContainsFunc(listed, func(t deployment.StockToken) bool { return strings.EqualFold(t.Symbol, symbol) }):
		return "a Robinhood Stock Token"
	case slices.Contains(strings.Fields(wellKnown), symbol):
		return "a well-known asset"
	}
	return ""
}
