package e2e

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/test/walletdouble"
)

const (
	feedIsLive  = `document.querySelector(".feed")?.dataset.state === "live"`
	feedIsStale = `document.querySelector(".feed")?.dataset.state === "stale"`
)

// proxiedSite is the demo, read through the stand-in for the public RPC.
func proxiedSite(t *testing.T) (*site, *rpcdouble.Proxy) {
	t.Helper()
	chain := devchain.DemoForTest(t)
	proxy := rpcdouble.Start(t, chain.URL)
	file := chain.Deployment
	file.RPCURLs = []string{proxy.URL}
	s := siteFor(t, file)
	s.chain = chain
	return s, proxy
}

func (s *site) walletScript() string {
	return walletdouble.Script(walletdouble.Wallet{Name: "Test Wallet", RDNS: "test.wallet", Icon: "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>",
		Node: s.chain.URL, Accounts: []common.Address{devchain.Alice}, ChainID: s.chain.Deployment.ChainID})
}

// mine adds a block, and returns the words with which a page says that it has read it.
func (s *site) mine() string {
	s.t.Helper()
	testkit.Check(s.t, s.chain.Mine(s.t.Context(), 1))
	number, _, err := s.chain.Head(s.t.Context())
	testkit.Check(s.t, err)
	return "Read at block " + strconv.FormatUint(number, 10) + ","
}

// keptBudget counts the requests since its last call. Scans of logs, which ask for headers, are budgeted apart.
func (b *tab) keptBudget(proxy *rpcdouble.Proxy, what string, most int) {
	b.t.Helper()
	b.waitFor("requests to end", `() => !device.inFlight`)
	requests := slices.DeleteFunc(proxy.Requests(), func(r rpcdouble.Request) bool { return r.Has("eth_getBlockByNumber") })
	proxy.Reset()
	if len(requests) > most || len(requests) == 0 && most > 0 {
		b.t.Errorf("%s took %d requests, with a budget of %d", what, len(requests), most)
	}
}

func TestRequestBudget(t *testing.T) {
	const viewersPurse = "On all tickers"
	s, proxy := proxiedSite(t)
	tab := s.newTab(deviceScript, s.walletScript())
	refreshes := func(who string) {
		t.Helper()
		read := s.mine()
		tab.click("Refresh")
		tab.see(read)
		tab.keptBudget(proxy, "a refresh "+who, 1)
		read = s.mine()
		tab.passTime(13 * time.Second)
		tab.see(read)
		tab.keptBudget(proxy, "a poll "+who, 1)
	}

	read := s.mine()
	tab.load(s.url + "#/t/CROWN")
	tab.see(read)
	tab.keptBudget(proxy, "the first view", 2)
	refreshes("without a wallet")

	tab.connect("Test Wallet")
	tab.see(viewersPurse)
	tab.waitFor("requests to end", `() => !device.inFlight`)
	proxy.Reset()
	read = s.mine()
	tab.reload()
	tab.see(read, viewersPurse)
	tab.keptBudget(proxy, "the first view with a wallet", 2)
	refreshes("with a wallet")
}

func TestOtherPagesKeepTheBudget(t *testing.T) {
	s, proxy := proxiedSite(t)
	tab := s.open("#/preview", deviceScript)
	tab.keptBudget(proxy, "the calculator", 0)
	for _, route := range []string{"#/", "#/t/HIVE", "#/t/GUILD", "#/a/" + devchain.Alice.Hex()} {
		read := s.mine()
		tab.visit(route)
		tab.see(read)
		tab.keptBudget(proxy, "the first view of "+route, 2)
		read = s.mine()
		tab.click("Refresh")
		tab.see(read)
		tab.keptBudget(proxy, "a refresh of "+route, 1)
	}
}

func TestPollingStopsInAHiddenTab(t *testing.T) {
	s, _ := proxiedSite(t)
	read := s.mine()
	tab := s.open("#/t/CROWN", deviceScript)
	tab.see(read)
	read = s.mine()
	if early, due := tab.passTime(5*time.Second), tab.passTime(time.Minute); early != 0 || due != 1 {
		t.Fatalf("a visible tab made %d requests within 5 s and %d after a minute", early, due)
	}
	tab.see(read)

	tab.eval(`() => device.show("hidden")`)
	read = s.mine()
	for range 10 {
		tab.passTime(time.Minute)
	}
	if n := tab.eval(`() => device.requestTimes.length`).Int(); n != 2 {
		t.Errorf("a hidden tab made %d requests", n-2)
	}
	tab.eval(`() => device.show("visible")`)
	tab.see(read)
}

func TestAThrottleLeavesStaleFiguresAndPassesUnaided(t *testing.T) {
	s, proxy := proxiedSite(t)
	tab := s.open("#/t/CROWN", deviceScript)
	tab.see("Read at block")
	figures := tab.text(".holder-who, .holder-fees")

	proxy.Fail(rpcdouble.Throttle)
	tab.passTimeUntil("stale figures", feedIsStale)
	tab.see("These figures are stale.", "may be limiting requests", "Sending is off")
	tab.screenshot("rpc-stale")
	tab.passTimeUntil("a minute of throttling", `performance.now() > device.requestTimes[1] + 60_000`)
	if now := tab.text(".holder-who, .holder-fees"); now != figures {
		t.Errorf("the figures changed from %q to %q", figures, now)
	}
	times := tab.eval(`() => device.requestTimes.slice(1)`).Arr()
	if last := len(times) - 1; last > 12 || times[last].Num()-times[last-1].Num() < 8000 {
		t.Errorf("retries did not slow down: at %v ms", times)
	}

	proxy.Heal()
	read := s.mine()
	tab.passTimeUntil("live figures", feedIsLive)
	tab.see(read)
	tab.seeNo("stale")
}

func TestAnUnusableRPCIsNamedAndShowsNoFigure(t *testing.T) {
	s, proxy := proxiedSite(t)
	proxy.Fail(rpcdouble.Drop)
	tab := s.open("#/t/CROWN", deviceScript, s.walletScript())
	for _, c := range []struct {
		fault rpcdouble.Fault
		words string
	}{
		{rpcdouble.Drop, "cannot be reached"},
		{rpcdouble.WrongChain, "serves another chain (chain 46630, not 31337)"},
		{rpcdouble.Challenge, "is limiting requests (HTTP 403)"},
		{rpcdouble.Oversize, "too large (over 8 MiB)"},
	} {
		proxy.Fail(c.fault)
		tab.passTimeUntil(c.words, `words(document.body).includes(`+strconv.Quote(c.words)+`)`)
		tab.see("The chain could not be read. The RPC at " + strings.TrimPrefix(proxy.URL, "http://"))
		if figures := tab.text(".amount"); figures != "" {
			t.Errorf("%s: the page shows %q", c.fault, figures)
		}
	}

	proxy.Fail(rpcdouble.Drop)
	tab.connect("Test Wallet")
	tab.passTimeUntil("figures read through the wallet", feedIsLive)
}

func TestCountdownsFollowChainTime(t *testing.T) {
	s, _ := proxiedSite(t)
	ctx := t.Context()
	testkit.Check(t, s.chain.PinTime(ctx))
	throne := testkit.Must(s.chain.Throne(ctx))(t)
	testkit.Must(throne.Challenge(ctx, devchain.Alice, "THRONE", devchain.Alice))(t)
	testkit.Check(t, s.chain.Skip(ctx, 30*60))

	const year = `365 * 86400e3`
	tab := s.open("#/t/THRONE", deviceScript, `device.dateError = 3 * `+year)
	tab.seeIn("[role=timer]", "in 2 d 23 h")

	tab.eval(`() => { device.dateError = -5 * ` + year + ` }`)
	tab.passTime(2 * time.Hour) // a sleep, on a chain that makes no block meanwhile
	tab.waitFor("the read after waking", `() => `+feedIsLive)
	tab.seeIn("[role=timer]", "in 2 d 21 h")

	testkit.Check(t, s.chain.Skip(ctx, 24*3600))
	tab.click("Refresh")
	tab.seeIn("[role=timer]", "in 1 d 23 h")
}
