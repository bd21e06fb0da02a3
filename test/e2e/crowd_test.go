package e2e

import (
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
)

func TestACrowdedChainStaysUsable(t *testing.T) {
	chain := devchain.CrowdForTest(t, devchain.Crowd{Tickers: 10_000, Reigns: 1000, Stakers: 5000})
	node := rpcdouble.Start(t, chain.URL)
	file := chain.Deployment
	file.RPCURLs = []string{node.URL}

	t.Run("10,000 tickers", func(t *testing.T) {
		tab := siteFor(t, file).open("#/")
		tab.seeIn("#tickers", "10,000 tickers", "$T9999", "$T9980")
		if requests := len(node.Requests()); requests > 2 {
			t.Errorf("the first page took %d requests", requests)
		}
		tab.clickIn("#tickers", "Next")
		tab.seeIn("#tickers", "21–40 of", "$T9979", "$T9960")

		token := testkit.Must(testkit.Must(chain.Throne(t.Context()))(t).Token(t.Context(), "T7001"))(t)
		for _, c := range []struct{ typed, want string }{
			{"$t9999", "$T9999"}, {"hron", "$THRONE"}, {token.Hex(), "$T7001"},
			// The symbols come in lists of 2,000, and these matches end the first.
			{"t199", "$T199 $T1990 $T1991 $T1992 $T1993 $T1994 $T1995 $T1996 $T1997 $T1998 $T1999"}, {"T2000", "$T2000"},
		} {
			tab.fill("Find a ticker", c.typed)
			tab.until("the matches of "+c.typed, func() bool { return tab.text(".listing strong") == c.want })
		}
	})

	t.Run("names, orders and balances among 10,000 tickers", func(t *testing.T) {
		contracts := testkit.Must(chain.Throne(t.Context()))(t)
		testkit.Check(t, contracts.Launch(t.Context(), devchain.Alice, "Needle in a Haystack", "PIN", 100))
		testkit.Check(t, contracts.Buy(t.Context(), devchain.Bob, "PIN", devchain.Ether("30")))
		before := len(node.Requests())
		tab := siteFor(t, file).open("#/?search=haystack")
		tab.until("the match by name", func() bool { return tab.text(".listing strong") == "$PIN" })
		t.Logf("the search by name took %d requests", len(node.Requests())-before)

		tab.fill("Find a ticker", "")
		tab.seeIn("#tickers", "10,001 tickers")
		for order, first := range map[string]string{"Closing soonest": "$THRONE $PIN $T9999 ", "Market cap": "$PIN $THRONE $T9999 "} {
			tab.clickIn("#tickers", order)
			tab.until(order, func() bool { return strings.HasPrefix(tab.text(".listing strong"), first) })
		}
		tab.visit("#/a/" + devchain.Bob.Hex())
		tab.seeIn("#tokens", "$PIN", "9,999 unvetted tokens that gave no balance")
	})

	t.Run("1,000 reigns", func(t *testing.T) {
		tab := siteFor(t, file).open("#/t/THRONE")
		tab.seeIn("#dynasty", "1,000 reigns, 1,000 challenges")
		eras := tab.eval(`async () => {
			const eras = [], number = () => words(document.querySelector(".era-number"));
			for (;;) {
				for (const era of document.querySelectorAll(".era")) {
					eras.push(/0x\w{4}…\w{4}/.exec(words(era)) + " " + era.querySelectorAll(".era-challenge").length);
				}
				const older = button("#dynasty", "Older"), was = number();
				if (!older) return eras;
				older.click();
				while (number() === was) await new Promise(later => setTimeout(later, 5));
			}
		}`).Arr()
		if len(eras) != 1000 {
			t.Fatalf("the pages list %d reigns", len(eras))
		}
		for i, era := range eras {
			holder := devchain.Usurper(1000 - i).Hex()
			if i == 999 {
				holder = devchain.Deployer.Hex()
			}
			if want := holder[:6] + "…" + holder[38:] + " 1"; era.Str() != want {
				t.Fatalf("reign %d has the holder and number of challenges %q, want %q", 1000-i, era.Str(), want)
			}
		}
	})

	t.Run("5,000 stakers", func(t *testing.T) {
		tab := siteFor(t, file).open("#/t/THRONE")
		tab.click("Live challenge")
		tab.seeIn(".era-challenge", "1–20 of 5", "0.06 ETH for the challenger", "0.004999 ETH for the challenger", "0.004981 ETH for the challenger")
		tab.clickIn(".era-challenge", "Next")
		tab.seeIn(".era-challenge", "21–40 of 5", "0.00498 ETH for the holder", "0.004961 ETH for the challenger")
		if _, csv := tab.download("Export stakers as CSV"); strings.Count(string(csv), "\n0x") != 5000 {
			t.Errorf("the export lists %d wallets", strings.Count(string(csv), "\n0x"))
		}
	})
}
