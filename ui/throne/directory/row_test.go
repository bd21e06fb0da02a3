package directory

import (
	"strings"
	"testing"

	"throne/ui/kit"
	"throne/ui/render"
	"throne/wasm/amount"
	"throne/wasm/store"
	"throne/wasm/throne/bind/lens"
)

func TestARowCountsFeesInBothCurrencies(t *testing.T) {
	row := lens.TickerRow{
		Info: lens.TickerInfo{Symbol: "GOLD"}, Token: lens.TokenFacts{Decimals: 6, DecimalsOk: true}, AccruedToken: amount.New(12e6),
	}
	shown := func() string { return render.HTML(&Row{Row: &row}, kit.NewApp(nil, &store.Memory{}).Wire) }
	if html := shown(); !strings.Contains(html, "12 GOLD") || strings.Contains(html, "0 ETH") {
		t.Errorf("after buys only: %s", html)
	}
	row.AccruedEth = amount.New(2e18)
	if html := shown(); !strings.Contains(html, "12 GOLD") || !strings.Contains(html, "2 ETH") {
		t.Errorf("after buys and sales: %s", html)
	}
}
