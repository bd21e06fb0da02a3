package e2e

import (
	"context"
	"encoding/json"
	"math/big"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/relaydouble"
)

const projectID = "0123456789abcdef0123456789abcdef"

// relayedSite offers WalletConnect through a relay of its own, at whose other end is a wallet app.
func relayedSite(t *testing.T, node *devchain.Chain, rpcURL string) (*site, *relaydouble.Relay, *relaydouble.Phone) {
	relay, file := relaydouble.Start(t), node.Deployment
	file.RPCURLs, file.WalletConnectProjectID, file.WalletConnectRelayURL = []string{rpcURL}, projectID, relay.URL
	s := siteFor(t, file)
	s.chain = node
	return s, relay, relaydouble.StartPhone(t, relay, "Robinhood Wallet")
}

// pairingCode chooses WalletConnect, and returns what the link to Robinhood Wallet would hand over.
func (b *tab) pairingCode() string {
	b.t.Helper()
	b.openWallet()
	b.clickIn("dialog[open]", "WalletConnect")
	b.waitFor("the code", `() => document.querySelector(".pairing-code")?.naturalWidth > 0`)
	link := b.eval(`() => document.querySelector(".pairing a").href`).Str()
	code, found := strings.CutPrefix(link, "robinhood-wallet://wc?uri=")
	if !found {
		b.t.Fatalf("the first link is %s", link)
	}
	return testkit.Must(url.QueryUnescape(code))(b.t)
}

// broadcast sends a request's transaction once, as a wallet does. The hash is zero if the node gave none.
func broadcast(ctx context.Context, rpcURL string, request *relaydouble.Request) common.Hash {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	asked := request.Params.Request
	_, body, _ := httprpc.Transport{}.Post(ctx, rpcURL, []byte(`{"jsonrpc":"2.0","id":1,"method":"`+asked.Method+`","params":`+string(asked.Params)+`}`))
	var reply struct{ Result common.Hash }
	_ = json.Unmarshal(body, &reply)
	return reply.Result
}

func (b *tab) loadedWalletConnect() bool {
	return b.eval(`async () => {
		const kept = await Promise.all((await caches.keys()).map(async name => (await caches.open(name)).keys()));
		return [...performance.getEntriesByType("resource").map(e => e.name), ...kept.flat().map(r => r.url)].some(url => url.includes("walletconnect"));
	}`).Bool()
}

func (b *tab) visible(selector string) bool {
	return b.eval(`selector => document.querySelector(selector)?.checkVisibility() === true`, selector).Bool()
}

func TestAStakeOverWalletConnect(t *testing.T) {
	t.Parallel()
	ctx, node := t.Context(), devchain.DemoForTest(t)
	site, relay, app := relayedSite(t, node, node.URL)
	tab := site.open(contestedTicker)
	tab.waitFor("the service worker", `async () => !!(await navigator.serviceWorker.ready).active`)
	tab.startStake("0.25")
	tab.seeIn(".wallet-list", "WalletConnect")
	tab.screenshot("walletconnect-chooser")
	if tab.loadedWalletConnect() || relay.Heard() != "" {
		t.Fatal("WalletConnect was loaded before it was chosen")
	}

	code := tab.pairingCode()
	tab.screenshot("walletconnect-pairing")
	if !tab.loadedWalletConnect() || !tab.visible(".pairing-code") || tab.visible(".pairing a") {
		t.Error("a desktop should get the code, and no links")
	}
	tab.resize(narrow)
	tab.seeIn(".pairing", "Robinhood Wallet MetaMask Another wallet")
	tab.wantDialogToFit()
	proposal := app.Scan(code)
	if p := proposal.Params; p.Proposer.Metadata.URL != site.url || !slices.Equal(p.OptionalNamespaces["eip155"].Chains, []string{"eip155:31337"}) {
		t.Errorf("the wallet was proposed %+v", p)
	}
	app.Approve(&proposal, node.Deployment.ChainID, json.RawMessage(`{"atomic":{"status":"supported"}}`), devchain.Newcomer)

	// The action that was waiting for a wallet goes on. The first answer is no.
	tab.accept()
	app.Refuse(app.Next(), 5000, "User rejected.")
	tab.see("You declined in your wallet")

	// The second comes while the page is in the background, without a connection.
	staked := func() *big.Int { return testkit.Must(node.Balance(ctx, node.Deployment.Registry))(t) }
	before := staked()
	tab.accept()
	request := app.Next()
	tab.seeIn(".flow-foot", "in your wallet app", "Open Robinhood Wallet")
	tab.screenshot("walletconnect-signing")
	if link := tab.eval(`() => document.querySelector(".flow-foot a").href`).Str(); !strings.HasSuffix(link, "&sessionTopic="+request.Topic) {
		t.Errorf("the link to the request is %s", link)
	}
	restore := relay.Sever()
	app.Refuse(request, 5000, "User rejected.")
	restore()
	tab.waitStage("reviewing")

	// The third is yes, to a page that has been reloaded meanwhile.
	tab.accept()
	request = app.Next()
	tab.reload()
	tab.seeIn("#wallet", "1 pending")
	hash := broadcast(ctx, node.URL, request)
	app.Answer(request, hash)
	tab.seeIn(".toast", "Stake 0.25 ETH", "Confirmed on chain")
	wantWei(t, "the stake", new(big.Int).Sub(staked(), before), devchain.Ether("0.25"))

	// The session has outlasted the reload.
	tab.startStake("0.01")
	tab.accept()
	request = app.Next()
	app.Answer(request, broadcast(ctx, node.URL, request))
	tab.confirm()
	wantWei(t, "both stakes", new(big.Int).Sub(staked(), before), devchain.Ether("0.26"))
	if !tab.eval(`async () => (await throneWalletConnect.request({method: "wallet_getCapabilities", params: ["", ["0x7a69"]]}))["0x7a69"].atomic.status === "supported"`).Bool() {
		t.Error("the capabilities that the wallet declared were lost")
	}

	// docs/wallets.md says what the relay's operator learns.
	heard := strings.ToLower(relay.Heard())
	for fact, learnt := range map[string]bool{
		projectID: true, "eth_sendTransaction": true, "eip155:31337": true, node.Deployment.Registry.Hex(): true, hash.Hex(): true,
		devchain.Newcomer.Hex(): false,
	} {
		if strings.Contains(heard, strings.ToLower(fact)) != learnt {
			t.Errorf("the relay learns %s: %v", fact, !learnt)
		}
	}

	tab.openWallet()
	tab.click("Disconnect")
	app.AwaitEnd()
	tab.reload()
	tab.seeIn("#wallet", "Connect")
	if tab.loadedWalletConnect() {
		t.Error("WalletConnect was loaded after the visitor had left it")
	}
}

func TestPairingTellsALackOfTheChainFromARefusalAndOutlastsAReload(t *testing.T) {
	t.Parallel()
	node := devchain.DemoForTest(t)
	site, _, app := relayedSite(t, node, node.URL)
	tab := site.open(contestedTicker)
	const lacking = "Your wallet does not have Throne demo chain"

	app.Reject(new(app.Scan(tab.pairingCode())), 5100, "Unsupported chains.")
	tab.see(lacking, "Chain ID")
	app.Reject(new(app.Scan(tab.pairingCode())), 5000, "User rejected.")
	tab.see("You declined the connection")
	app.Approve(new(app.Scan(tab.pairingCode())), 1, nil, devchain.Newcomer)
	tab.see(lacking)
	tab.screenshot("walletconnect-lacking")
	app.AwaitEnd()

	// A code that the visitor has walked away from connects nobody.
	proposal := app.Scan(tab.pairingCode())
	tab.click("Back")
	tab.seeIn(".wallet-list", "WalletConnect")
	app.Approve(&proposal, node.Deployment.ChainID, nil, devchain.Bob)
	app.AwaitEnd()

	// A phone may unload the page while its user is in the wallet.
	proposal = app.Scan(tab.pairingCode())
	tab.reload()
	app.Approve(&proposal, node.Deployment.ChainID, nil, devchain.Newcomer, devchain.Bob)
	tab.seeAccount(devchain.Newcomer)
	app.Select(devchain.Bob)
	tab.seeAccount(devchain.Bob)
	tab.reload()
	tab.seeAccount(devchain.Bob)
	app.Disconnect()
	tab.seeIn("#wallet", "Connect")
}
