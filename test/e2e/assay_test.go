package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/assay/catalog"
	"throne/wasm/deployment"
)

const theWall = `[aria-labelledby="assay-wall"]`

func positionCard(symbol string) string { return `article[aria-label="` + symbol + `"]` }

func TestAssayPositions(t *testing.T) {
	t.Parallel()
	tab := demoSite(t).open("#/assay")
	tab.see("not affiliated")
	tab.fill("Address", "0x1234")
	tab.click("Check position")
	tab.waitFor("the address to be refused", `() => document.activeElement.ariaInvalid === "true"`)

	tab.fill("Address", " "+strings.ToLower(devchain.Alice.Hex())+" ")
	tab.click("Check position")
	tab.see("holds 6 Stock Tokens", "200 tokens checked", "Worth $11,797.07, plus 4 positions without a sound price")
	tab.seeIn(positionCard("CRWD"), "Token balance 2.5 Multiplier 4 Shares 10", "Shares sound, no value", "No price feed")
	tab.seeIn(positionCard("SPY"), "Value $9,277.07", "9 of 9 checks passed")
	tab.seeIn(positionCard("SPLIT"), "scheduled to go from 1 to 10")
	tab.seeIn(positionCard("LATE"), "Value at the stale price $775.00")
	tab.clickIn(positionCard("PAUSED"), "8 of 9 checks passed")
	tab.seeIn(positionCard("PAUSED"), "Shares Refused", "Oracle is not paused: failed")
	tab.screenshot("assay-positions")
	tab.resize(320)
	if tab.eval(`() => [...document.querySelectorAll(".assay .card")].some(card => card.scrollWidth > card.clientWidth)`).Bool() {
		t.Error("a card overflows at 320 px")
	}

	tab.fill("Address", "")
	tab.click("Try the burn address")
	tab.see("holds 2 Stock Tokens")
	tab.fill("Ticker (optional)", "CRDW")
	tab.click("Check position")
	tab.see("did you mean CRWD?")
	tab.seeNo("Shares sound")
	tab.click("Check CRWD")
	tab.seeIn(positionCard("CRWD"), "Shares 40")
	tab.reload()
	tab.clickIn(positionCard("CRWD"), "40")
	tab.seeIn("dialog", "Shares: 40", "uiMultiplier()", "cast call")
}

func TestAssayWallAndContracts(t *testing.T) {
	t.Parallel()
	s := demoSite(t)
	tab := s.open("#/assay/contract/" + devchain.PlainVault.Hex())
	tab.seeIn(theWall, "Tokens assessed 200", "Findings 38", "One CRWD token is 4 shares", "The PAUSED oracle is paused", "The market is open",
		"reproduced 38 mismatch 0 pruned 0 unchecked 0 no evidence 0", "on the first endpoint only",
		"Cross-surface findings were not checked", "No sequencer uptime feed")
	tab.see("No multiplier call found", "2 of 200 tokens checked", "holds 2 Stock Tokens", "This contract holds CRWD")

	tab.fill("Find a ticker", "NVDIA")
	tab.seeIn(theWall, "did you mean NVDA?")
	tab.fill("Find a ticker", "late")
	tab.seeNo("One CRWD token")
	tab.clickIn(theWall+" .assay-findings", "High")
	tab.seeIn(theWall, "The market is open, and the price is stale on only 1 of 38 feeds", "3 citations reproduced")
	tab.screenshot("assay-contract")

	tab.fill("Address", s.chain.Deployment.PoolManager.Hex())
	tab.click("Check contract")
	tab.see("Needs no share count", "AMM_POOL_MANAGER")
	tab.click("Verify this page")
	tab.seeIn("dialog", "313 of 313 reads gave the same bytes again")
}

func TestAssayWithholdsWhatASecondEndpointContradicts(t *testing.T) {
	t.Parallel()
	chain, fork := devchain.DemoForTest(t), devchain.DemoForTest(t)
	testkit.Check(t, chain.Skip(t.Context(), 60))
	testkit.Check(t, fork.Skip(t.Context(), 61))
	first := rpcdouble.Start(t, chain.URL)
	chain.Deployment.RPCURLs = []string{first.URL, fork.URL}
	tab := siteFor(t, chain.Deployment).open("#/assay")
	tab.seeIn(theWall, "Findings 0", "38 findings withheld", "reproduced 0 mismatch 38", "CRWD-share-count")
	tab.seeNo("One CRWD token is 4 shares")
	tab.clickIn(theWall+" .assay-findings:not([hidden])", "Mismatch")
	tab.see("Withheld: the endpoint has another block at this height")
	tab.screenshot("assay-withheld")
}

func TestAssayOnRobinhoodChainWithNothingOfOursDeployed(t *testing.T) {
	t.Parallel()
	production := testkit.Must(deployment.Parse(testkit.Must(os.ReadFile("../../public/deployment.json"))(t)))(t)
	chain := testkit.Must(devchain.StartAs(t.Context(), production))(t)
	t.Cleanup(chain.Close)
	rpc := rpcdouble.Start(t, chain.URL)
	production.RPCURLs = []string{rpc.URL}
	production.Assay.DeployBlock = 0 // the local chain is younger than the real factory
	s := siteFor(t, production)

	tab := s.open("#/assay/" + devchain.BurnAddress.Hex())
	tab.see("No balance could be read", "Tokens assessed 0", "(token has no code)")

	stocks := append(devchain.RecordedStocks(), devchain.Stock{Symbol: "NEWCO", Multiplier: devchain.Ether("2")})
	issuer := testkit.Must(chain.StandInFor(t.Context(), *production.Assay, catalog.Bundled(production.ChainID), stocks))(t)
	for _, symbol := range []string{"CRWD", "SPY", "NEWCO"} {
		testkit.Check(t, issuer.Send(t.Context(), symbol, "transfer", devchain.BurnAddress, devchain.Ether("10")))
	}
	tab.reload()
	tab.see("holds 3 Stock Tokens", "Tokens assessed 57", "Findings 35", "One NEWCO token is 2 shares")
	tab.seeIn(positionCard("CRWD"), "Shares 40")
	tab.seeIn(positionCard("SPY"), "Value $7,730.89", "9 of 9 checks passed")

	// The next visit knows NEWCO from its cache, and has no new block to search.
	tab.seeNo("Searching the factory's logs")
	rpc.Reset()
	tab.reload()
	tab.see("holds 3 Stock Tokens", "Tokens assessed 57")
	tab.waitFor("the search to end", `() => !document.querySelector('`+theWall+` button').disabled`)
	if slices.ContainsFunc(rpc.Requests(), func(r rpcdouble.Request) bool { return r.Has("eth_getLogs") }) {
		t.Error("the logs were read again")
	}
}
