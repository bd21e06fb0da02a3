package pages

import (
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

const sound = "Shares and value sound"

func TestAnAssayPositionIsAsLiveAsAnyFigure(t *testing.T) {
	site, node := demo(t)
	ctx := t.Context()
	stocks := testkit.Must(node.Stocks(ctx))(t)
	tab := site.Open(t, "#/assay/"+devchain.Alice.Hex()+"/SPY")
	tab.See(sound)

	testkit.Check(t, stocks.Send(ctx, "SPY", "setPauses", true, false))
	tab.Refresh()
	tab.See("The issuer has paused this token's oracle")
	tab.SeeNo(sound)
	testkit.Check(t, stocks.Send(ctx, "SPY", "setPauses", false, false))
	testkit.Check(t, node.Skip(ctx, 3*devchain.Day))
	tab.Refresh()
	tab.See(sound, ", 12 Dec 2026, ")

	tab.SetOffline(true)
	tab.See("These figures are stale", "This snapshot is", "When last read: shares and value sound")
}

func TestAssayPositionsOpenOfflineFromTheirSnapshots(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/preview")
	routes := map[string]string{
		"#/assay/" + devchain.Alice.Hex():               "holds 6 Stock Tokens",
		"#/assay/" + devchain.Alice.Hex() + "/CRWD":     "Shares 10",
		"#/assay/contract/" + devchain.PlainVault.Hex(): "holds 2 Stock Tokens",
	}
	for route, answer := range routes {
		tab.Visit(route)
		tab.See(answer, "Chain notes")
		tab.Until("the search for tokens to end", func() bool { return tab.Enabled("Sweep again") })
	}
	tab.SetOffline(true)
	for route, answer := range routes {
		tab.Visit(route)
		tab.See(answer, "These figures are stale")
	}
}

func TestTheAssayLinkReopensWhateverWasTyped(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/assay")
	tab.Fill("Address", devchain.Alice.Hex())
	tab.Fill("Ticker", "$ crwd")
	tab.Click("Check position")
	tab.See("CRWD held by")
	// A browser escapes the spaces of a fragment.
	site.Open(t, strings.ReplaceAll(tab.Route(), " ", "%20")).See("CRWD held by")
	site.Open(t, "#/assay/"+devchain.Alice.Hex()+"/$%20crwd").See("CRWD held by")
}

func TestTheWallFiltersAsATickerIsTyped(t *testing.T) {
	site, node := demo(t)
	crwd := testkit.Must(testkit.Must(node.Stocks(t.Context()))(t).Token(t.Context(), "CRWD"))(t).Address.Hex()
	tab := site.Open(t, "#/assay")
	for _, whole := range []string{"$crwd", crwd} {
		for end := range len(whole) {
			tab.Fill("Find a ticker", whole[:end+1])
			if hint := tab.Text("assay-filter-hint"); hint != "" {
				t.Fatalf("%q is met with %q", whole[:end+1], hint)
			}
			tab.See("One CRWD token is 4 shares")
		}
		tab.SeeNo("The PAUSED oracle is paused")
	}
	tab.Fill("Find a ticker", "CRDW")
	tab.See("did you mean CRWD?")
}
