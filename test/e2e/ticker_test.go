package e2e

import (
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/deployment"
)

func TestTickerPageNamesWhatIsWrong(t *testing.T) {
	site := demoSite(t)
	tab := site.open("#/t/NOSUCH")
	tab.see("Nobody has registered $NOSUCH")
	tab.visit("#/t/no-such")
	tab.see("is not a ticker: use 1 to 16 letters")
	tab.visit("#/nowhere")
	tab.see("No such page")

	tab.visit("#/t/%24throne")
	for typed, want := range map[string]string{
		"0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAeD": "typo",
		"0x1234":                                     "40",
		"0x" + strings.Repeat("0", 40):               "zero address",
		devchain.Deployer.Hex():                      "already holds this throne",
		site.chain.WETH.Hex():                        "The challenger is a contract",
		"0x5aaeb6053f3e94c9b9a09f33669435e7ef1beaed": "ordinary wallet: 0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed",
	} {
		tab.fill("Challenger", typed)
		tab.seeIn("#candidate-hint", want)
	}

	tab.visit("#/t/CROWN")
	tab.connect("Newcomer")
	for typed, want := range map[string]string{"1,234": "1,234", "abc": "abc", "0": "more than zero", "20000": "more ETH than this wallet has"} {
		tab.fill("Your stake", typed)
		tab.seeIn("#contest", want)
		if !tab.eval(`() => !button("", "Stake for the")`).Bool() {
			t.Errorf("a stake of %q can be sent", typed)
		}
	}
}

func TestHostileTokenNamesStayText(t *testing.T) {
	site := demoSite(t)
	contracts := testkit.Must(site.chain.Throne(t.Context()))(t)
	testkit.Check(t, contracts.Launch(t.Context(), devchain.Erin, "<img src=x onerror=alert(1)>\u202e👑", "EVIL", 100))
	tab := site.open("#/t/EVIL")
	tab.seeIn(".ticker-head", "<img src=x onerror=alert(1)>", "👑")
	if tab.eval(`() => !!document.querySelector("main img") || document.body.textContent.includes("\u202e")`).Bool() {
		t.Error("the name became markup, or kept its right-to-left override")
	}
}

func TestHandlersFireOnceAfterAViewReturns(t *testing.T) {
	tab := demoSite(t).open("#/t/CROWN")
	for range 2 {
		tab.typeKeys("Your stake", "0,5")
		tab.see("Read as 0.5 ETH")
		tab.visit("#/t/THRONE")
		tab.see("Open to challenge")
		tab.visit("#/t/CROWN")
	}
	tab.seeIn("#contest", "Staking closes in 1 d")
	tab.click("Skip 1 day") // twice would close staking
	tab.seeIn("#contest", "Staking closes in 21 h")
}

func TestWithoutTheThroneTheCalculatorIsOffered(t *testing.T) {
	file := devchain.DemoForTest(t).Deployment
	tab := siteFor(t, deployment.File{
		Version: file.Version, ChainID: file.ChainID, RPCURLs: file.RPCURLs, PoolManager: file.PoolManager, Multicall3: file.Multicall3,
	}).open("#/t/THRONE")
	tab.see("Not on this chain yet")
	tab.click("Open the calculator")
	tab.see("Hypothetical")
}

func TestABrokenDeploymentIsNamed(t *testing.T) {
	tab := hostSite(t, siteHandler([]byte(`{"version": 1, "chainId": 31337, "rpcUrls": []}`))).open("#/t/THRONE")
	tab.see("deployment.json", "rpcUrls", "Only the calculator works")
	for _, route := range []string{"#/", "#/launch", "#/a", "#/vault", "#/assay", "#/preview"} {
		tab.visit(route)
		tab.see("Only the calculator works")
	}
}
