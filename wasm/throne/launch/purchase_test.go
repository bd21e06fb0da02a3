package launch

import (
	"strings"
	"testing"

	"throne/wasm/deployment"
)

func TestOneEtherBuysUnderATenthAtTheDefaultPrice(t *testing.T) {
	for _, cut := range []string{"0", "1", "5"} {
		form := goose()
		form.Opening, form.Cut, form.FirstBuy = DefaultOpening(), cut, "1"
		l, errs := form.Parse()
		if errs.Any() || l.FirstBuy.ShareBps >= 1000 {
			t.Fatalf("at a cut of %s%%: %+v, %+v", cut, l.FirstBuy, errs)
		}
		if got := l.FirstBuy.Received.Dec(); cut == "1" && (l.Opening.Tick != 184200 || got != "89869039083351499265807191") {
			t.Errorf("at tick %d it buys %s", l.Opening.Tick, got)
		}
	}
}

func TestAFirstBuyIsOptionalAndMustFill(t *testing.T) {
	for typed, want := range map[string]string{"": "", "0": "", "1 wei": "buys nothing", "-1": "negative", "1e30": "more than a Uniswap pool"} {
		form := goose()
		form.Opening.Amount, form.Opening.Price, form.FirstBuy = "1", "100", typed
		l, errs := form.Parse()
		if l.FirstBuy != nil || errs.Any() != (want != "") || want != "" && !strings.Contains(errs.FirstBuy.Error(), want) {
			t.Errorf("%q: %+v, %v", typed, l.FirstBuy, errs.FirstBuy)
		}
	}
}

func TestNamesakes(t *testing.T) {
	file := &deployment.File{Assay: &deployment.Assay{Tokens: []deployment.StockToken{{Symbol: "NEWCO"}}}}
	for symbol, want := range map[string]string{
		"AAPL": "a Robinhood Stock Token", "NEWCO": "a Robinhood Stock Token", "USDC": "a well-known asset", "AAP": "", "GOOSE": "",
	} {
		if got := namesake(file, symbol); got != want {
			t.Errorf("%s: %q, want %q", symbol, got, want)
		}
	}
}
