package e2e

import (
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
)

// seeChecks waits for the checks in the open dialog to end like this.
func (b *tab) seeChecks(statuses ...string) {
	b.t.Helper()
	b.waitFor("checks that read "+strings.Join(statuses, ", "),
		`want => [...document.querySelectorAll("dialog [data-status]")].map(e => e.dataset.status).join() === want`, strings.Join(statuses, ","))
}

func TestTheShownCommandPrintsTheShownBytes(t *testing.T) {
	s, _ := proxiedSite(t)
	ctx := t.Context()
	s.mine()
	tab := s.open("#/t/CROWN", deviceScript)
	tab.see("Earned in all")
	exact := tab.eval(`() => document.querySelector(".holder .amount").title`).Str()
	tab.clickIn(".holder", tab.eval(`() => words(document.querySelector(".holder .amount"))`).Str())
	tab.seeIn("dialog", exact, s.chain.Deployment.Lens.Hex(), "tickerPage(")
	tab.click("Raw reply")

	// The figure changes; the evidence names its block, so it still holds.
	testkit.Check(t, testkit.Must(s.chain.Throne(ctx))(t).Buy(ctx, devchain.Alice, "CROWN", devchain.Ether("1")))
	shell := exec.CommandContext(ctx, "sh", "-c", tab.text(".command"))
	shell.Env = append(os.Environ(), "PATH="+filepath.Dir(testkit.Must(toolchain.Foundry(ctx, "cast"))(t).Path)+":"+os.Getenv("PATH"))
	printed := strings.TrimSpace(string(testkit.Must(shell.Output())(t)))
	if shown := tab.text(".reply"); printed != shown {
		t.Fatalf("cast printed %s\nthe page shows %s", printed, shown)
	}
	_, place, _ := strings.Cut(tab.text(".place"), "word ")
	word := testkit.Must(strconv.Atoi(strings.TrimSuffix(place, ".")))(t)
	if wei := new(big.Int).SetBytes(common.FromHex(printed)[32*(word-1):][:32]); wei.Cmp(devchain.Ether(strings.TrimSuffix(exact, " ETH"))) != 0 {
		t.Errorf("word %d is %s wei, and the figure %s", word, wei, exact)
	}
	tab.click("Read it again")
	tab.seeChecks("Passed")
	tab.screenshot("evidence")
}

func TestTheChecksTellAnHonestRPCFromOthers(t *testing.T) {
	s, _ := proxiedSite(t)
	ctx := t.Context()
	// Another chain with the same id and height, whose hook is another contract.
	other := devchain.DemoForTest(t)
	testkit.Check(t, other.SetCode(ctx, other.Deployment.Hook, []byte{0}))
	testkit.Check(t, other.Mine(ctx, 1))
	s.mine()

	tab := s.open("#/t/CROWN", deviceScript)
	tab.click("Run the checks")
	tab.seeChecks("Passed", "Passed", "Passed")
	tab.screenshot("verify")
	repeatOn := func(url string, statuses ...string) {
		t.Helper()
		tab.fill("Second RPC", url)
		tab.click("Repeat on this RPC")
		tab.seeIn("dialog", "Checked through "+strings.TrimPrefix(url, "http://"))
		tab.seeChecks(statuses...)
	}
	repeatOn(other.URL, "Failed", "Failed", "Not checked")
	tab.screenshot("verify-failed")
	repeatOn(s.chain.URL, "Passed", "Passed", "Passed")
}

func TestAVisitorsOwnRPC(t *testing.T) {
	s, public := proxiedSite(t)
	own := rpcdouble.Start(t, s.chain.URL)
	tab := s.open("#/t/CROWN", deviceScript)
	tab.see("Read at block")
	tab.click("RPC settings")
	submit := func(url string) {
		t.Helper()
		tab.fill("Your RPC URL", url)
		tab.click("Use this RPC")
	}
	submit("ws://127.0.0.1")
	tab.see("Use an https:// URL")
	own.Fail(rpcdouble.WrongChain)
	submit(own.URL)
	tab.passTimeUntil("the refusal", `words(document.body).includes("serves another chain")`)
	own.Heal()
	submit(own.URL)
	tab.see("Saved in this browser.")
	tab.screenshot("rpc-settings")

	// The page is left first, or a request that it had under way would be counted.
	reopen := func(unused *rpcdouble.Proxy) {
		tab.load("about:blank")
		tab.waitFor("a blank page", `() => !window.throneDOM`)
		read := s.mine()
		unused.Reset()
		tab.load(s.url + "#/t/CROWN")
		tab.waitBoot()
		tab.see(read)
	}
	reopen(public)
	// The demo's blocks look old to the device, so the site's RPC is asked whether it has a newer one.
	for _, request := range public.Requests() {
		for _, call := range request.Calls {
			if !slices.Contains([]string{"eth_chainId", "eth_blockNumber", "eth_getBlockByNumber"}, call.Method) {
				t.Errorf("the site's own RPC was asked %s %s", call.Method, call.Params)
			}
		}
	}

	own.Fail(rpcdouble.Drop)
	tab.click("RPC settings")
	tab.click("Remove my RPC")
	tab.see("Your RPC is removed.")
	reopen(own)
	if n := len(own.Requests()); n != 0 {
		t.Errorf("the removed RPC got %d requests", n)
	}
}
