package e2e

import (
	"encoding/json"
	"math/big"
	"net/http"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/safedouble"
)

// enterFrame loads a page, and returns a tab that acts within its frame. That fills the window, so the pointer needs no offset.
func (b *tab) enterFrame(address string) *tab {
	b.t.Helper()
	b.load(address)
	testkit.Check(b.t, b.page.WaitLoad())
	frame := testkit.Must(testkit.Must(b.page.Element("iframe"))(b.t).Frame())(b.t)
	inner := &tab{t: b.t, site: b.site, page: frame}
	inner.waitBoot()
	return inner
}

func TestATwoOfThreeSafeTakesAThroneAndClaimsItsFees(t *testing.T) {
	t.Parallel()
	site, ctx := demoSite(t), t.Context()
	node, safe := site.chain, safedouble.Deploy(t, site.chain)
	throne := testkit.Must(node.Throne(ctx))(t)
	parent := &safedouble.Parent{Safe: safe, AppURL: site.url + "#/t/THRONE"}
	window, safeURL := site.newTab(), hostSite(t, parent).url
	tab := window.enterFrame(safeURL)
	tab.seeAccount(safe.Address)

	propose := func() *safedouble.Proposal {
		t.Helper()
		tab.accept()
		tab.seeIn(".flow-foot", "Waiting for owners")
		queue := safe.Queue()
		return queue[len(queue)-1]
	}
	execute := func(p *safedouble.Proposal) common.Hash {
		t.Helper()
		return testkit.Must(safe.Execute(p, devchain.Alice, devchain.Carol))(t)
	}
	// perform takes the action that was just started to its end, and returns what the Safe has gained by it.
	perform := func() *big.Int {
		t.Helper()
		before := testkit.Must(node.Balance(ctx, safe.Address))(t)
		hash := execute(propose())
		tab.waitStage("done")
		tab.seeIn(".flow-foot", hash.Hex()[:10])
		tab.closeDialog()
		return new(big.Int).Sub(testkit.Must(node.Balance(ctx, safe.Address))(t), before)
	}

	parent.Refusing.Store(true)
	tab.click("Challenge for 0.01 ETH")
	tab.accept()
	tab.see("You declined in your wallet")
	parent.Refusing.Store(false)
	wantWei(t, "the bond", perform(), spent(devchain.Ether("0.01")))

	// One owner is not enough, and the proposal outlasts a reload.
	tab.startStake("0.05")
	tab.seeIn("#flow", "Staking closes on", "Propose to the Safe")
	stake := propose()
	tab.screenshot("safe-proposed")
	if _, err := safe.Execute(stake, devchain.Alice); err == nil {
		t.Fatal("one owner executed it")
	}
	tab = window.enterFrame(safeURL)
	tab.seeIn("#wallet", "1 pending")
	tab.openWallet()
	tab.seeIn(".activity", "Waiting for owners", "Staking closes on")
	tab.screenshot("safe-activity")
	tab.seeIn(".activity [data-status=confirmed]", execute(stake).Hex()[:10])
	tab.closeDialog()

	testkit.Check(t, node.Skip(ctx, 4*devchain.Day))
	tab.clickIn("#contest", "Finalize")
	wantWei(t, "finalizing", perform(), new(big.Int))
	testkit.Check(t, throne.Buy(ctx, devchain.Trader, "THRONE", devchain.Ether("1")))
	testkit.Check(t, throne.Sell(ctx, devchain.Trader, "THRONE", devchain.Ether("1000000")))
	owed := testkit.Must(devchain.Read[*big.Int](ctx, throne.Hook, "crownOwed", safe.Address, common.Address{}))(t)
	if owed.Sign() == 0 {
		t.Fatal("the throne earned the Safe nothing")
	}
	tab.click("Claim ETH fees")
	wantWei(t, "the fees", perform(), owed)

	// A first sale is one proposal. The owners reject a second.
	testkit.Check(t, throne.Buy(ctx, safe.Address, "THRONE", devchain.Ether("0.1")))
	sell := func() {
		tab.clickIn("#trade", "Sell")
		tab.fill("You pay", "1000")
		tab.click("Sell THRONE")
		tab.seeIn("#flow", "One confirmation covers all 3 steps", "The trade expires on")
	}
	sell()
	tab.screenshot("safe-batch")
	if perform().Sign() <= 0 {
		t.Error("the sale paid nothing")
	}
	sell()
	safe.Cancel(propose())
	tab.waitStage("failed")
	tab.see("It was rejected or dropped in your wallet")
}

// The parent that is believed on the demo chain says the same to a site on another.
func TestAnotherParentIsNotTakenForASafe(t *testing.T) {
	t.Parallel()
	node := devchain.ForTest(t)
	file := node.Deployment
	file.ChainID = 46630
	site := siteFor(t, file)
	tab := site.newTab().enterFrame(hostSite(t, &safedouble.Parent{Safe: safedouble.Deploy(t, node), AppURL: site.url}).url)
	tab.waitFor("the answer to be heard", `async () => (await throneSafe.request({method: "eth_chainId"})) === "0x7a69"`)

	tab.openWallet()
	tab.seeIn("dialog[open]", "No wallet was found")
	if tab.text("#wallet") != "Connect" {
		t.Errorf("the page is connected as %s", tab.text("#wallet"))
	}
}

func TestASafeCanReadTheManifest(t *testing.T) {
	t.Parallel()
	site := hostSite(t, siteHandler(nil))
	request := testkit.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, site.url+"manifest.json", nil))(t)
	response := testkit.Must(site.server.Client().Do(request))(t)
	defer response.Body.Close()
	var manifest struct {
		Name, Description string
		Icons             []struct{ Src string }
	}
	testkit.Check(t, json.NewDecoder(response.Body).Decode(&manifest))
	if response.Header.Get("Access-Control-Allow-Origin") != "*" || manifest.Name == "" || manifest.Description == "" || len(manifest.Icons) == 0 {
		t.Fatalf("%+v came with %v", manifest, response.Header)
	}
	builtFile(t, manifest.Icons[0].Src)
}
