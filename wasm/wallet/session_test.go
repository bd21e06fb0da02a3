package wallet_test

import (
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/testkit"
	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

var robinhood = deployment.File{
	ChainID: 4663, ChainName: "Robinhood Chain",
	RPCURLs: []string{"https://rpc.example"}, ExplorerURL: "https://explorer.example",
}

type visit struct {
	*wallet.Session
	t *testing.T
}

func newVisit(t *testing.T, storage store.Store, provider *scripted) visit {
	v := visit{wallet.NewSession(wallet.SessionConfig{Deployment: &robinhood, Store: storage, Timer: hasty()}), t}
	t.Cleanup(v.Disconnect)
	v.Announce(wallet.Wallet{ID: "w", RDNS: "example.wallet", Name: "Wallet", Provider: provider})
	return v
}

func connectedVisit(t *testing.T, provider *scripted) visit {
	v := newVisit(t, &store.Memory{}, provider)
	v.Connect("w")
	v.await("the connection", func(s wallet.SessionState) bool { return s.Connected && s.ChainID != 0 })
	return v
}

func (v visit) await(what string, condition func(wallet.SessionState) bool) (state wallet.SessionState) {
	v.t.Helper()
	eventually(v.t, what, func() bool { state = v.State(); return condition(state) })
	return state
}

func connected(s wallet.SessionState) bool { return s.Connected }
func failed(s wallet.SessionState) bool    { return s.Err != nil }

func TestAnnouncedWalletsAreMadeHarmless(t *testing.T) {
	v := newVisit(t, &store.Memory{}, newScripted(1))
	v.Announce(wallet.Wallet{ID: "w", Name: "The same uuid again"})
	v.Announce(wallet.Wallet{ID: "a", Name: "\u202e" + strings.Repeat("long", 3000), Icon: "https://tracker.example/i.png"})
	v.Announce(wallet.Wallet{ID: "b", Icon: "data:text/html,<script>"})
	v.Announce(wallet.Wallet{ID: "c", Name: "C", Icon: "data:image/png;base64," + strings.Repeat("A", 1<<20)})
	wallets := v.State().Wallets
	if len(wallets) != 4 {
		t.Fatalf("%d wallets", len(wallets))
	}
	for _, w := range wallets {
		if w.Icon != "" || w.Name == "" || len(w.Name) > 60 || strings.Contains(w.Name, "\u202e") {
			t.Errorf("wallet %s has name %q and icon %.30q", w.ID, w.Name, w.Icon)
		}
	}
	for i := range 1000 {
		v.Announce(wallet.Wallet{ID: strconv.Itoa(i)})
	}
	if n := len(v.State().Wallets); n != 32 {
		t.Errorf("a flood of announcements left %d wallets", n)
	}
}

func TestLegacyWalletGivesWayToAnAnnouncement(t *testing.T) {
	s := wallet.NewSession(wallet.SessionConfig{Deployment: &robinhood, Store: &store.Memory{}})
	s.Announce(wallet.Wallet{ID: "legacy", Legacy: true})
	s.Announce(wallet.Wallet{ID: "announced"})
	if wallets := s.State().Wallets; len(wallets) != 1 || wallets[0].ID != "announced" {
		t.Errorf("wallets %v", wallets)
	}
}

func TestDemoWalletsExistOnlyOnTheDemoChain(t *testing.T) {
	for chainID, want := range map[uint64]int{4663: 0, 46630: 0, deployment.DemoChainID: 10} {
		file := deployment.File{ChainID: chainID, RPCURLs: robinhood.RPCURLs}
		s := wallet.NewSession(wallet.SessionConfig{Deployment: &file, Store: &store.Memory{}})
		s.OfferDemoWallets(nil)
		if got := len(s.State().Wallets); got != want {
			t.Errorf("chain %d has %d demo wallets", chainID, got)
		}
	}
}

func TestNextVisitReconnectsWithoutAPromptUnlessDisconnected(t *testing.T) {
	storage, provider := &store.Memory{}, newScripted(4663)
	first := newVisit(t, storage, provider)
	if n := len(provider.requests("eth_accounts")); n != 0 {
		t.Errorf("a wallet that was never chosen was asked %d times", n)
	}
	first.Connect("w")
	first.await("the connection", connected)

	second := newVisit(t, storage, provider)
	if state := second.await("the reconnection", connected); state.Account != alice {
		t.Errorf("account %s", state.Account)
	}
	if n := len(provider.requests("eth_requestAccounts")); n != 1 {
		t.Errorf("%d prompts", n)
	}

	second.Disconnect()
	provider.emit("accountsChanged", `["`+bob.Hex()+`"]`)
	if _, ok := second.Account(); ok {
		t.Error("an event undid the disconnection")
	}
	if _, err := storage.Get("wallet"); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("the choice is still stored: %v", err)
	}
}

func TestConnectFailuresNameTheirCause(t *testing.T) {
	for rejection, want := range map[string]string{
		`{"code":4001}`:   "you declined the connection",
		`{"code":"5000"}`: "you declined the connection",
		`{"code":-32603,"data":{"originalError":{"code":4001}}}`: "you declined the connection",
		`"User rejected the request"`:                            "you declined the connection",
		`{"code":4900}`:                                          "cannot reach the network",
		`{"code":4100}`:                                          "has not authorised",
		`"boom"`:                                                 "your wallet said “boom”",
		`null`:                                                   "without giving a reason",
		`[7]`:                                                    "without giving a reason",
	} {
		provider := newScripted(4663)
		provider.reject("eth_requestAccounts", rejection)
		v := newVisit(t, brokenStore{}, provider)
		v.Connect("w")
		wantError(t, v.await("the failure", failed).Err, want)
		v.Connect("w")
		v.await("the second attempt", connected)
	}
}

func TestLockedWalletConnectsWhenApprovedLate(t *testing.T) {
	for name, approve := range map[string]func(provider *scripted, release func()){
		"the promise settles": func(_ *scripted, release func()) { release() },
		"only an event":       func(p *scripted, _ func()) { p.emit("accountsChanged", `["`+alice.Hex()+`"]`) },
		"neither":             func(p *scripted, _ func()) { p.with(func() { p.accounts = []common.Address{alice} }) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			provider, released := newScripted(4663), make(chan struct{})
			provider.accounts = []common.Address{}
			provider.next("eth_requestAccounts", func(json.RawMessage) (any, error) {
				select {
				case <-released:
				case <-t.Context().Done():
				}
				return []common.Address{alice}, nil
			})
			provider.reject("eth_requestAccounts", `{"code":-32002,"message":"Already processing"}`)
			v := newVisit(t, &store.Memory{}, provider)
			v.Connect("w")
			v.await("the hint", func(s wallet.SessionState) bool { return s.Stalled })
			v.Connect("w")
			eventually(t, "the second prompt", func() bool { return len(provider.requests("eth_requestAccounts")) == 2 })

			approve(provider, func() { close(released) })
			if state := v.await("the late approval", connected); state.Stalled || state.Err != nil || state.Asking != "" {
				t.Errorf("state %+v", state)
			}
		})
	}
}

func TestEventsMoveTheSession(t *testing.T) {
	provider := newScripted(4663)
	v := connectedVisit(t, provider)

	provider.emit("accountsChanged", `["`+strings.ToLower(bob.Hex())+`"]`)
	provider.emit("disconnect", `{"code":1013}`)
	if account, ok := v.Account(); !ok || account != bob {
		t.Errorf("account %s, connected %v", account, ok)
	}
	for _, locked := range []string{`[]`, `null`, `["0x12"]`, `[7]`, `"x"`} {
		provider.emit("accountsChanged", locked)
		if _, ok := v.Account(); ok {
			t.Errorf("still connected after %s", locked)
		}
		provider.emit("accountsChanged", `["`+alice.Hex()+`"]`)
		if _, ok := v.Account(); !ok {
			t.Error("unlocking did not reconnect")
		}
	}
}

func TestChainIDsOfEveryShape(t *testing.T) {
	provider := newScripted(1)
	v := connectedVisit(t, provider)
	for _, shape := range []string{`"0x1237"`, `"0X1237"`, `4663`, `"4663"`, `"eip155:4663"`, `{"chainId":"0x1237"}`, `{"chainId":4663}`} {
		if provider.emit("chainChanged", `"0x1"`); !v.State().WrongChain {
			t.Error("chain 1 counts as ours")
		}
		if provider.emit("chainChanged", shape); v.State().ChainID != 4663 || v.State().WrongChain {
			t.Errorf("%s was read as %d", shape, v.State().ChainID)
		}
	}
	provider.emit("chainChanged", `null`)
	v.await("the wallet to be asked instead", func(s wallet.SessionState) bool { return s.ChainID == 1 })
}

func TestUnknownChainIsAddedWhateverItsShape(t *testing.T) {
	for name, script := range map[string]func(*scripted){
		"4902": func(*scripted) {},
		"nested 4902": func(p *scripted) {
			p.reject("wallet_switchEthereumChain", `{"code":-32603,"data":{"originalError":{"code":4902}}}`)
		},
		"only words": func(p *scripted) {
			p.reject("wallet_switchEthereumChain", `{"code":-32603,"message":"Unrecognized chain ID"}`)
		},
		"false success": func(p *scripted) { p.reply("wallet_switchEthereumChain", nil) },
		"unsupported":   func(p *scripted) { p.reject("wallet_switchEthereumChain", `{"code":-32601}`) },
	} {
		provider := newScripted(1)
		script(provider)
		v := connectedVisit(t, provider)
		v.SwitchChain()
		v.await(name, func(s wallet.SessionState) bool { return s.ChainID == 4663 })
		const want = `[{"blockExplorerUrls":["https://explorer.example"],"chainId":"0x1237","chainName":"Robinhood Chain",` +
			`"nativeCurrency":{"name":"Ether","symbol":"ETH","decimals":18},"rpcUrls":["https://rpc.example"]}]`
		if got := provider.requests("wallet_addEthereumChain"); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: added %v", name, got)
		}
	}
}

func TestSwitchFailures(t *testing.T) {
	for _, c := range []struct {
		method, rejection, want string
		adds                    int
	}{
		{"wallet_switchEthereumChain", `{"code":4001}`, "you declined the switch to Robinhood Chain", 0},
		{"wallet_switchEthereumChain", `{"code":-32002}`, "already has a request open", 0},
		{"wallet_addEthereumChain", `{"code":4001}`, "you declined the switch", 1},
		{"wallet_addEthereumChain", `{"code":-32603,"message":"RPC is down"}`, "RPC is down”): select or add that network", 1},
	} {
		provider := newScripted(1)
		provider.reject(c.method, c.rejection)
		v := connectedVisit(t, provider)
		v.SwitchChain()
		state := v.await("the failure", failed)
		wantError(t, state.Err, c.want)
		if adds := len(provider.requests("wallet_addEthereumChain")); adds != c.adds || !state.WrongChain {
			t.Errorf("%s: %d adds, state %+v", c.rejection, adds, state)
		}
	}
}

func TestAppLinksCarryThePage(t *testing.T) {
	const page = "https://throne.example/a b/?x=1&y=é#/t/GOLD"
	links := map[string]*url.URL{}
	for _, link := range wallet.AppLinks(page) {
		parsed, err := url.Parse(link.URL)
		testkit.Check(t, err)
		links[link.Name] = parsed
	}
	okx, err := url.Parse(links["OKX"].Query().Get("deeplink"))
	testkit.Check(t, err)
	for name, got := range map[string]string{
		"MetaMask": "https://" + strings.TrimPrefix(wallet.AppLinks(page)[0].URL, "https://link.metamask.io/dapp/"),
		"Coinbase": links["Coinbase Wallet"].Query().Get("cb_url"),
		"Trust":    links["Trust"].Query().Get("url"),
		"Phantom":  strings.TrimPrefix(links["Phantom"].Path, "/ul/browse/"),
		"OKX":      okx.Query().Get("dappUrl"),
	} {
		if got != page {
			t.Errorf("%s opens %q", name, got)
		}
	}
	if ref := links["Phantom"].Query().Get("ref"); ref != "https://throne.example" {
		t.Errorf("Phantom's ref is %q", ref)
	}
	if links := wallet.AppLinks("file:///throne.html"); links != nil {
		t.Errorf("links to a file: %v", links)
	}
}

func FuzzParseError(f *testing.F) {
	for _, seed := range []string{`{"code":4001}`, `"x"`, `null`, `{"data":{"error":{"cause":{"message":"\u202e"}}}}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		if message := wallet.ParseError(raw).Error(); len(message) > 2000 || strings.ContainsAny(message, "\u202e\x00") {
			t.Errorf("unsafe message %q", message)
		}
	})
}

func TestAWalletThatAnnouncesItselfAnewIsListedOnce(t *testing.T) {
	v, latest := newVisit(t, &store.Memory{}, newScripted(4663)), newScripted(4663)
	for _, uuid := range []string{"second", "third"} {
		v.Announce(wallet.Wallet{ID: uuid, RDNS: "example.wallet", Name: "Wallet", Provider: latest})
	}
	v.Announce(wallet.Wallet{ID: "fork", RDNS: "example.wallet", Name: "A fork that kept the rdns"})
	v.Connect("w")
	if state := v.await("the connection", connected); len(state.Wallets) != 2 || len(latest.requests("eth_requestAccounts")) != 1 {
		t.Errorf("wallets %+v; the latest provider was asked %d times", state.Wallets, len(latest.requests("eth_requestAccounts")))
	}
}
