package e2e

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/test/walletdouble"
	"throne/wasm/amount"
)

// contestedTicker has a live challenge in the demo.
const contestedTicker = "#/t/OTTER"

func svgIcon(content string) string {
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(
		[]byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">`+content+`</svg>`))
}

// double describes a well-behaved wallet on the site's chain, whose account has done nothing yet.
func (s *site) double(name string) walletdouble.Wallet {
	return walletdouble.Wallet{
		Name: name, RDNS: "example." + strings.ToLower(name), Icon: svgIcon(`<path d="M0 0h2v2H0z" fill="#e2761b"/>`),
		Node: s.chain.URL, ChainID: s.chain.Deployment.ChainID, Accounts: []common.Address{devchain.Newcomer},
	}
}

// openWithWallet opens the contested ticker with a double connected.
func (s *site) openWithWallet(scripts ...string) *tab {
	s.t.Helper()
	tab := s.open(contestedTicker, append(scripts, walletdouble.Script(s.double("Fox")))...)
	tab.connect("Fox")
	return tab
}

// script runs statements against the wallet double.
func (b *tab) script(statements string) {
	b.t.Helper()
	b.eval(`async () => {` + statements + `}`)
}

func (b *tab) wantWalletRequests(method string, want int) {
	b.t.Helper()
	if got := b.eval(`method => wallet.requests(method).length`, method).Int(); got != want {
		b.t.Errorf("the wallet got %s %d times, want %d", method, got, want)
	}
}

// startStake presses the stake button. The action then waits for a wallet, or shows its review.
func (b *tab) startStake(eth string) {
	b.t.Helper()
	b.fill("Your stake", eth)
	b.click("Stake for the challenger")
}

func (b *tab) seeAccount(account common.Address) {
	b.t.Helper()
	b.seeIn("#wallet", amount.ShortAddress(account))
}

func TestWalletChoiceAmongHostileAndLateWallets(t *testing.T) {
	t.Parallel()
	site := demoSite(t)
	hostile, tracker, late := site.double("Hostile"), site.double("Tracker"), site.double("Late")
	hostile.Name = "<img src=x onerror=pwned=1>\u202e" + strings.Repeat("W", 10_000)
	hostile.Icon = svgIcon(`<script>top.pwned = 1</script><circle cx="1" cy="1" r="1" fill="teal" onload="top.pwned = 1"/>`)
	tracker.Icon = site.url + "beacon.png"
	late.Late, late.Accounts = true, []common.Address{devchain.Bob}
	tab := site.open(contestedTicker, walletdouble.Script(site.double("Fox"), hostile, tracker, late))

	tab.resize(narrow)
	tab.click("Connect")
	tab.seeIn(".wallet-list", "Fox", "<img src=x onerror=pwned=1>", "Tracker")
	tab.script(`wallets[3].inject()`)
	tab.seeIn(".wallet-list", "Late")
	tab.waitFor("the icons", `() => [...document.querySelectorAll(".wallet-list img")].filter(i => i.naturalWidth > 0).length === 3`)
	tab.screenshot("wallet-chooser")
	tab.wantDialogToFit()
	if tab.eval(`() => "pwned" in window`).Bool() || strings.Contains(tab.text(".wallet-list"), "\u202e") {
		t.Error("a wallet's name or icon was not made harmless")
	}
	for _, request := range tab.requestsSoFar("GET") {
		if request.URL == tracker.Icon {
			t.Error("a wallet's icon was fetched")
		}
	}

	tab.connect("Late")
	tab.seeAccount(devchain.Bob)
	tab.wantWalletRequests("eth_requestAccounts", 0)
	tab.wantWalletRequests("eth_accounts", 0)

	tab.openWallet()
	tab.click("Change wallet")
	tab.click("Fox")
	tab.seeAccount(devchain.Newcomer)
	tab.reload()
	tab.seeAccount(devchain.Newcomer)
	tab.wantWalletRequests("eth_requestAccounts", 1)
}

func (b *tab) wantDialogToFit() {
	b.t.Helper()
	if b.eval(`() => { const d = document.querySelector("dialog[open]"); return d.scrollWidth > d.clientWidth }`).Bool() {
		b.t.Error("the dialog scrolls sideways")
	}
}

func (b *tab) wantMastheadToFit() {
	b.t.Helper()
	edges := b.eval(`() => {
		const box = selector => document.querySelector(selector).getBoundingClientRect();
		return [box(".brand").right, box(".wallet-bar > button").left, box("#wallet").right, document.documentElement.clientWidth];
	}`).Arr()
	if edges[0].Num() > edges[1].Num() || edges[2].Num() > edges[3].Num() {
		b.t.Errorf("brand, wallet buttons and page have their edges at %v", edges)
	}
}

func TestLegacyWalletThatIsLateLockedAndOnAnUnknownChain(t *testing.T) {
	t.Parallel()
	site := demoSite(t)
	legacy := site.double("Legacy")
	legacy.Legacy, legacy.Late, legacy.ChainID = true, true, 1
	tab := site.open(contestedTicker, walletdouble.Script(legacy))
	tab.click("Connect")
	tab.see("No wallet was found", "Copy link")
	tab.screenshot("wallet-none")
	tab.press(input.Escape)

	// The prompt never settles, and asking again only says so.
	tab.script(`wallet.inject(); wallet.hold("eth_requestAccounts"); wallet.reject("eth_requestAccounts", {code: -32002})`)
	tab.click("Connect")
	tab.click("Browser wallet")
	tab.see("It may be locked")
	tab.click("Browser wallet")
	tab.closeDialog()
	tab.typeKeys("Your stake", "0,01")
	tab.see("Read as 0.01 ETH")
	tab.script(`wallet.release()`)
	tab.seeIn("#wallet", "Wrong network")

	// MetaMask mobile's way of saying "unknown chain". Adding then fails once, as on a throttled RPC.
	tab.script(`
		const unknown = {code: -32603, message: "Unrecognized chain ID", data: {originalError: {code: 4902}}};
		wallet.reject("wallet_switchEthereumChain", unknown);
		wallet.reject("wallet_switchEthereumChain", unknown);
		wallet.reject("wallet_addEthereumChain", new Error("Could not fetch chain ID"))`)
	tab.click("Stake for the challenger")
	tab.waitStage("failed")
	tab.see("Could not fetch chain ID", "Chain ID 31337", site.chain.URL)
	tab.screenshot("wallet-add-by-hand")
	tab.wantWalletRequests("eth_sendTransaction", 0)
	tab.click("Review again")
	tab.confirm()
	tab.wantWalletRequests("wallet_addEthereumChain", 2)
	tab.wantWalletRequests("eth_sendTransaction", 1)
	tab.seeIn("#purse", "0.01 ETH")
}

func TestWalletEventsOfAnyShapeAndTiming(t *testing.T) {
	t.Parallel()
	tab := demoSite(t).openWithWallet()
	tab.script(`wallet.emit("chainChanged", 4663n)`)
	tab.openWallet()
	tab.see("Your wallet is on chain 4663")
	tab.setScheme("dark")
	tab.screenshot("wallet-wrong-chain")
	tab.click("Switch to")
	tab.seeAccount(devchain.Newcomer)
	tab.closeDialog()

	tab.script(`
		const cycle = {code: 1013}; cycle.cause = cycle;
		for (const payload of [undefined, 7n, Symbol(), cycle, () => {}, {get code() { throw 1 }}]) {
			for (const event of ["disconnect", "chainChanged", "accountsChanged"]) wallet.emit(event, payload);
		}`)
	tab.seeIn("#wallet", "Connect")
	tab.script(`wallet.emit("accountsChanged", wallet.accounts)`)
	tab.seeAccount(devchain.Newcomer)

	// The account changes while a click is waiting for the RPC.
	tab.seeIn("#contest", "You have")
	tab.script(`
		const real = fetch, slow = new Promise(resolve => window.answer = resolve);
		window.fetch = (...args) => (window.waiting = true, slow.then(() => real(...args)))`)
	tab.startStake("0.01")
	tab.waitFor("a request", `() => window.waiting`)
	tab.script(`wallet.selectAccount("` + devchain.Bob.Hex() + `")`)
	tab.seeAccount(devchain.Bob)
	tab.script(`answer()`)
	tab.see("Your wallet changed account")
	tab.click("What your wallet will be asked to sign")
	tab.see("From " + devchain.Bob.Hex())

	for rejection, want := range map[string]string{`undefined`: "without giving a reason", `"boom"`: "said “boom”", `{code: 7n, message: "big"}`: "said “big”"} {
		tab.script(`wallet.reject("eth_sendTransaction", ` + rejection + `)`)
		tab.accept()
		tab.see(want, "It may have been sent all the same")
		tab.screenshot("wallet-uncertain")
		tab.click("Review again")
		tab.see("You already requested this same transaction")
	}
	tab.wantWalletRequests("eth_sendTransaction", 3)
}

func TestRefusalDoubleClickAndRevert(t *testing.T) {
	t.Parallel()
	site := demoSite(t)
	tab := site.openWithWallet()
	tab.resize(narrow)

	// By keyboard: the review starts with the focus on its terms, not on the button.
	tab.script(`wallet.reject("eth_sendTransaction", {code: 4001, message: "User denied transaction signature."})`)
	tab.startStake("0.02")
	tab.waitStage("reviewing")
	tab.seeIn("#flow", "You send 0.02 ETH", "If your side loses", "Locked until", "Network fee", "contract code matches")
	tab.screenshot("wallet-review")
	tab.wantDialogToFit()
	tab.press(input.Enter, input.Tab, input.Tab, input.Tab, input.Enter) // past the raw call and the Safe file
	tab.see("You declined in your wallet, so nothing was sent")
	tab.wantWalletRequests("eth_sendTransaction", 1)

	tab.doubleClick("#confirm")
	tab.waitStage("done")
	tab.seeIn("[role=status]", "Your stake is placed")
	tab.screenshot("wallet-done")
	tab.closeDialog()
	tab.wantWalletRequests("eth_sendTransaction", 2)
	tab.seeIn("#purse", "Staked for the challenger 0.02 ETH")

	// Staking closes while the wallet is open.
	tab.script(`wallet.hold("eth_sendTransaction")`)
	tab.startStake("0.03")
	tab.accept()
	tab.waitStage("signing")
	tab.screenshot("wallet-signing")
	testkit.Check(t, site.chain.Skip(t.Context(), devchain.Day))
	tab.script(`wallet.release()`)
	tab.waitStage("failed")
	tab.seeIn("[role=alert]", "Staking has closed", "The transaction reverted, so only its gas was spent")
	tab.screenshot("wallet-reverted")
	tab.closeDialog()
	tab.openWallet()
	tab.seeIn("[data-status=reverted]", "Stake 0.03 ETH")
	tab.seeIn("[data-status=confirmed]", "Stake 0.02 ETH")
	tab.screenshot("wallet-account")
	tab.wantDialogToFit()
}

func (b *tab) doubleClick(selector string) {
	b.t.Helper()
	point := b.eval(`selector => {
		const target = document.querySelector(selector);
		target.scrollIntoView();
		const box = target.getBoundingClientRect();
		return {x: box.x + box.width / 2, y: box.y + box.height / 2};
	}`, selector)
	for count := 1; count <= 2; count++ {
		for _, kind := range []proto.InputDispatchMouseEventType{"mousePressed", "mouseReleased"} {
			testkit.Check(b.t, proto.InputDispatchMouseEvent{
				Type: kind, X: point.Get("x").Num(), Y: point.Get("y").Num(), Button: proto.InputMouseButtonLeft, ClickCount: count,
			}.Call(b.page))
		}
	}
}

func TestPendingSpedUpAndCancelledTransactions(t *testing.T) {
	t.Parallel()
	site := demoSite(t)
	site.chain.Deployment.ExplorerURL = "https://explorer.example"
	linked := siteFor(t, site.chain.Deployment)
	linked.chain = site.chain
	tab := linked.openWithWallet()

	// The wallet's hash stays unknown, and after a reload the event arrives under another.
	const strand = `wallet.next("eth_sendTransaction", () => "0x" + wallet.requests("eth_sendTransaction").length.toString().repeat(64))`
	tab.script(strand)
	tab.startStake("0.01")
	tab.accept()
	tab.waitStage("waiting")
	tab.screenshot("wallet-waiting")
	tab.reload()
	tab.resize(narrow)
	tab.seeIn("#wallet", "1 pending")
	tab.wantMastheadToFit()
	tab.script(`wallet.emit("accountsChanged", [])`) // locked
	tab.seeIn("#activity", "1 pending")
	tab.wantMastheadToFit()
	tab.script(`wallet.emit("accountsChanged", wallet.accounts)`)
	tab.resize(desktop)
	hash := tab.eval(`() => wallet.node("eth_sendTransaction", wallet.requests("eth_sendTransaction")[0])`).Str()
	tab.seeIn(".toast", "Stake 0.01 ETH", "Confirmed on chain")
	tab.seeIn("#purse", "0.01 ETH")
	tab.screenshot("wallet-toast")
	tab.click("Dismiss")
	tab.openWallet()
	tab.seeIn(`[data-status=confirmed] a[href="https://explorer.example/tx/`+hash+`"]`, hash[:10])
	tab.closeDialog()

	// Its nonce goes to a self-send of nothing, which succeeds.
	tab.script(strand)
	tab.startStake("0.02")
	tab.accept()
	tab.waitStage("waiting")
	tab.script(`await wallet.node("eth_sendTransaction", [{from: wallet.accounts[0], to: wallet.accounts[0]}])`)
	tab.waitStage("failed")
	tab.see("Cancelled or replaced")
	tab.wantWalletRequests("eth_sendTransaction", 2)
}

func TestSendingWorksWhateverTheStorage(t *testing.T) {
	t.Parallel()
	site := demoSite(t)
	for name, script := range map[string]string{
		"blocked": `Object.defineProperty(window, "localStorage", {get() { throw new DOMException("denied", "SecurityError") }})`,
		"full": `for (let size = 1 << 22, i = 0; size >= 1; i++) {
			try { localStorage.setItem(i, "x".repeat(size)) } catch { size >>= 1 }
		}`,
	} {
		t.Log(name, "storage")
		tab := site.openWithWallet(script)
		tab.startStake("0.001")
		tab.confirm()
		tab.openWallet()
		tab.see("storage is blocked or full", "Done")
	}

	tab := site.openWithWallet()
	tab.startStake("0.001")
	tab.confirm()
	tab.script(`
		const key = "throne.transactions.31337", stored = JSON.parse(localStorage[key]), [entry] = stored.value;
		stored.value = [
			null, {...entry, id: "a", hash: "javascript:pwned=1"}, {...entry, id: "b", status: "paid"},
			{...entry, title: "<img src=x onerror=pwned=1>" + "W".repeat(9999), time: 9e15, status: "pending", to: entry.from},
		];
		localStorage[key] = JSON.stringify(stored);
		localStorage["throne.wallet"] = "{"`)
	tab.reload()
	tab.clickIn(".wallet-bar", "Activity")
	tab.seeIn(".activity", "<img src=x onerror=pwned=1>")
	tab.wantDialogToFit()
	if n := tab.eval(`() => "pwned" in window ? -1 : document.querySelectorAll(".activity li").length`).Int(); n != 1 {
		t.Errorf("%d entries survived", n)
	}
	tab.wantWalletRequests("eth_sendTransaction", 1)
}

func TestStaleNodeAfterAReceiptNeverTurnsThePageBack(t *testing.T) {
	t.Parallel()
	site, proxy := laggableSite(t)
	tab := site.open(contestedTicker, recordFigures)
	tab.connect("Newcomer")
	tab.seeIn("#contest", "You have")

	// From the moment of the receipt, two reads come from a node that is behind.
	tab.script(`
		const real = fetch;
		window.fetch = async (url, options) => {
			const response = await real(url, options);
			if (options.body.includes("eth_getTransactionReceipt") && !window.lag) await new Promise(go => window.lag = go);
			return response;
		}`)
	tab.startStake("0.01")
	tab.accept()
	tab.waitFor("the receipt", `() => !!window.lag`)
	proxy.FailNext(rpcdouble.Lag, rpcdouble.Lag)
	tab.script(`lag()`)
	tab.confirm()
	tab.seeIn("#purse", "0.01 ETH")
	tab.shownFigures() // fails if a block number fell
	if lagged := slices.DeleteFunc(proxy.Requests(), func(r rpcdouble.Request) bool { return r.Fault != rpcdouble.Lag }); len(lagged) != 2 {
		t.Errorf("%d replies came from the lagging node, want 2", len(lagged))
	}
}
