package e2e

import (
	"math/big"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func TestTheDirectoryListsAndFindsTickers(t *testing.T) {
	site := demoSite(t)
	token := testkit.Must(testkit.Must(site.chain.Throne(t.Context()))(t).Token(t.Context(), "TULIP"))(t)
	tab := site.open("#/")
	tab.seeIn("#tickers", "$THRONE", "$ACORN", "0xf39F…2266", "Cooling down", "Staking closes in", "Ready to finalize")
	if soonest := tab.text(`[aria-label="Live challenges"] strong`); soonest != "$OTTER $CROWN $HIVE" {
		t.Errorf("live challenges are in the order %q", soonest)
	}
	tab.screenshot("directory")

	for _, c := range []struct{ typed, want string }{
		{" $throne", "$THRONE"}, {"r", "$ACORN $CROWN $OTTER $THRONE"}, {"O", "$OTTER $MOON $ACORN $CROWN $THRONE"},
		{strings.ToLower(token.Hex()), "$TULIP"}, {"crown jewels", "$CROWN"}, {"zebra", ""},
	} {
		tab.fill("Find a ticker", c.typed)
		tab.until("the matches of "+c.typed, func() bool { return tab.text(".listing strong") == c.want })
	}
	tab.see("No ticker matches")
	tab.fill("Find a ticker", "?!")
	tab.see("is not a ticker")
	tab.fill("Find a ticker", "crown")
	tab.press(input.Enter)
	tab.see("Under challenge", "Dynasty")
}

func TestASmallStakerOnAPhoneCollectsEverythingAtOnce(t *testing.T) {
	site, ctx := demoSite(t), t.Context()
	tab := site.open("#/")
	tab.resize(phone)
	tab.connect("Newcomer")
	for symbol, side := range map[string]string{"$OTTER": "holder", "$CROWN": "challenger"} {
		tab.click("Thrones")
		tab.clickIn(".contests", symbol)
		tab.click("Back the " + side)
		tab.typeKeys("Your stake", "0,003")
		tab.click("Stake for the " + side)
		wantWei(t, "the stake", tab.paidBy(devchain.Newcomer), spent(devchain.Ether("0.003")))
	}

	tab.click("Portfolio")
	tab.seeIn("#stakes", "$OTTER", "$CROWN", "0.006 ETH", "Pays as things stand", "Locked until")
	tab.click("Skip 3 days")
	tab.see("Finalize and claim 2 stakes")
	tab.screenshot("portfolio")
	promised := new(big.Int)
	for _, line := range tab.eval(`() => [...document.querySelectorAll("#stakes .well > :last-child dd")].map(words)`).Arr() {
		promised.Add(promised, devchain.Ether(strings.TrimSuffix(line.Str(), " ETH")))
	}
	before, _, err := site.chain.Head(ctx)
	testkit.Check(t, err)
	tab.click("Finalize and claim 2 stakes")
	wantWei(t, "the claim", tab.paidBy(devchain.Newcomer), promised)
	if after, _, _ := site.chain.Head(ctx); after != before+1 {
		t.Errorf("collecting took %d transactions", after-before)
	}
	tab.see("No stake is live or waiting")
}

func TestAPortfolioNeedsNoWallet(t *testing.T) {
	tab := demoSite(t).open("#/a/" + strings.ToLower(devchain.Carol.Hex()))
	tab.seeIn("#thrones", "$CROWN", "Under challenge", "ETH fees owed")
	tab.see("Only this wallet can claim")
	tab.screenshot("portfolio-holder")
	tab.fill("Address", "0x1234")
	tab.seeNo("$CROWN")
	tab.fill("Address", devchain.Newcomer.Hex())
	tab.see("This wallet holds no throne")
}
