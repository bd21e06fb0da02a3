package pages

import (
	"fmt"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func TestBackReturnsToTheSearchAndThePage(t *testing.T) {
	site, node := demo(t)
	throne := testkit.Must(node.Throne(t.Context()))(t)
	for n := range 21 {
		testkit.Check(t, throne.Launch(t.Context(), devchain.Bob, "Filler", fmt.Sprintf("FILL%02d", n), 100))
	}
	tab := site.Open(t, "#/")
	tab.Click("Next")
	tab.Click("$THRONE")
	tab.See("Dynasty")
	tab.Back()
	tab.SeeIn("tickers", "$THRONE")

	tab.Fill("Find a ticker", "fill")
	tab.See("1–20 of 21")
	tab.Click("Next")
	tab.SeeNo("$FILL00")
	tab.Click("$FILL20")
	tab.See("Dynasty")
	tab.Back()
	tab.See("21–21 of 21", "$FILL20")
	tab.SeeValue("Find a ticker", "FILL")

	tab.Click("Thrones")
	tab.SeeValue("Find a ticker", "")
	tab.Visit("#/?search=CRO&page=7")
	tab.SeeIn("tickers", "Matches", "$CROWN")
}

func TestEnterWaitsForTheMatch(t *testing.T) {
	site, node := demo(t)
	token := testkit.Must(testkit.Must(node.Throne(t.Context()))(t).Token(t.Context(), "OTTER"))(t)
	for typed, route := range map[string]string{"cro": "#/t/CROWN", token.Hex(): "#/t/OTTER", "free": "#/t/FREE"} {
		tab := site.Open(t, "#/")
		tab.See("Closing soonest")
		release := tab.HoldRequests()
		tab.Fill("Find a ticker", typed)
		tab.Enter("Find a ticker")
		release()
		tab.Until(route, func() bool { return tab.Route() == route })
	}
}

func TestEnterOpensTheTypedTickerOffline(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/CROWN")
	tab.See("Dynasty")
	tab.SetOffline(true)
	tab.Visit("#/")
	tab.Fill("Find a ticker", "crown")
	tab.Enter("Find a ticker")
	tab.See("Dynasty", "These figures are stale")
}
