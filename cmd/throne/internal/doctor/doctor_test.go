package doctor

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/deployment"
)

// A patient is the demo's chain behind the stand-in for the public RPC, and a stand-in for a built site. The demo's own
// test has the doctor examine a real one.
type patient struct {
	*testing.T
	Doctor
	rpc   *rpcdouble.Proxy
	files map[string]string
}

var script = fmt.Sprintf("app.%.6x.js", sha256.Sum256([]byte("script")))

func newPatient(t *testing.T, node *devchain.Chain) *patient {
	file := testkit.Must(deployment.Parse(testkit.Must(node.Deployment.Encode())(t)))(t)
	style := sha256.Sum256([]byte("b { }"))
	p := &patient{T: t, rpc: rpcdouble.Start(t, node.URL), files: map[string]string{
		"":     "'sha256-" + base64.StdEncoding.EncodeToString(style[:]) + "' <style>b { }</style> " + script,
		script: "script", "sw.js": "keep " + script,
	}}
	site := p.serve(func(w http.ResponseWriter, r *http.Request) {
		if content, ok := p.files[strings.TrimPrefix(r.URL.Path, "/throne/")]; ok {
			fmt.Fprint(w, content)
		} else {
			http.NotFound(w, r)
		}
	})
	file.RPCURLs = []string{p.rpc.URL}
	p.Doctor = Doctor{File: &file, Site: testkit.Must(url.Parse(site + "/throne/"))(t), Timer: new(testkit.Timer)}
	return p
}

func (p *patient) serve(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	p.Cleanup(server.Close)
	return server.URL
}

func (p *patient) limit(change func(*rpcdouble.Limits)) {
	limits := rpcdouble.PublicLimits
	change(&limits)
	p.rpc.SetLimits(limits)
}

// want examines. Each wanted line is "status name: text"; every check that none matches must have passed.
func (p *patient) want(lines ...string) {
	p.Helper()
	report, sound, matched := p.Examine(p.Context()), true, map[int]bool{}
	for _, line := range lines {
		start, text, _ := strings.Cut(line, ": ")
		found := false
		for i, c := range report.Checks {
			if string(c.Status)+" "+c.Name == start && strings.Contains(c.Detail+" "+c.Mend, text) {
				found, matched[i] = true, true
			}
		}
		if !found {
			p.Errorf("it does not say %q", line)
		}
		sound = sound && !strings.HasPrefix(line, "failed") && !strings.HasPrefix(line, "unchecked")
	}
	for i, c := range report.Checks {
		if c.Status != Passed && (!matched[i] || c.Mend == "") {
			p.Errorf("it says %+v", c)
		}
	}
	if report.Sound != sound {
		p.Errorf("sound is %t", report.Sound)
	}
}

var nothingRead = []string{"unchecked code: ", "unchecked wiring: ", "unchecked throne: ", "unchecked vaults: ", "unchecked router: ", "unchecked feed: "}

func TestEachFaultIsNamedWithItsMend(t *testing.T) {
	t.Parallel()
	node := devchain.DemoForTest(t)
	testkit.Check(t, node.Mine(t.Context(), usefulState+1))
	nobody := common.Address{0xee}
	for name, c := range map[string]struct {
		harm func(*patient)
		want []string
	}{
		"none": {func(*patient) {}, []string{
			"passed site: 2 files", "passed rpcUrls[0] chain: on chain 31337", "passed rpcUrls[0] batches: 8 calls", "passed rpcUrls[0] state: ",
			"passed code: ", "passed wiring: 10 links", "passed throne: ", "passed vaults: ", "passed router: five-field", "passed feed: 1 ETH is $3,120",
		}},

		"unpublished":      {func(p *patient) { p.Site = nil }, []string{"warning site: no host was examined"}},
		"another page":     {func(p *patient) { p.files[""] = "Welcome" }, []string{"failed site: not Throne's"}},
		"a missing file":   {func(p *patient) { delete(p.files, script) }, []string{"failed site: " + script + " is missing"}},
		"a catch-all host": {func(p *patient) { p.files[script] = p.files[""] }, []string{"failed site: answers with the page"}},
		"a changed file":   {func(p *patient) { p.files[script] += ";" }, []string{"failed site: " + script + " is not the file"}},
		"an older worker":  {func(p *patient) { p.files["sw.js"] = "keep app.0123456789ab.js" }, []string{"failed site: sw.js is not the file"}},
		"a minifying host": {func(p *patient) { p.files[""] = strings.Replace(p.files[""], "b { }", "b{}", 1) }, []string{"failed site: rewriting of HTML"}},
		"a host that fails": {func(p *patient) {
			p.Site.Host = p.serve(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(503) })[7:]
		}, []string{"unchecked site: 503"}},

		"another chain": {func(p *patient) { p.File.ChainID = 4663 }, append(nothingRead, "failed rpcUrls[0] chain: Correct chainId")},
		"throttling":    {func(p *patient) { p.rpc.Fail(rpcdouble.Throttle) }, append(nothingRead, "unchecked rpcUrls[0] chain: limiting requests")},
		"a dead first RPC": {func(p *patient) {
			p.rpc.Fail(rpcdouble.BadGateway)
			p.File.RPCURLs = append(p.File.RPCURLs, node.URL)
		}, []string{"failed rpcUrls[0] chain: Replace it"}},
		"a stuck first RPC": {func(p *patient) {
			p.rpc.Freeze(50)
			p.File.RPCURLs = append(p.File.RPCURLs, node.URL)
		}, []string{"failed rpcUrls[0] chain: behind another RPC"}},
		"an RPC for another origin": {func(p *patient) {
			proxy := httputil.NewSingleHostReverseProxy(testkit.Must(url.Parse(node.URL))(p))
			proxy.ModifyResponse = func(r *http.Response) error {
				r.Header.Set("Access-Control-Allow-Origin", "https://elsewhere.example")
				return nil
			}
			p.File.RPCURLs[0] = p.serve(proxy.ServeHTTP)
		}, []string{"failed rpcUrls[0] browsers: CORS"}},
		"small batches":      {func(p *patient) { p.limit(func(l *rpcdouble.Limits) { l.BatchCalls = 5 }) }, []string{"warning rpcUrls[0] batches: sends 4"}},
		"little state":       {func(p *patient) { p.limit(func(l *rpcdouble.Limits) { l.StateBlocks = 128 }) }, []string{"warning rpcUrls[0] state: under 600"}},
		"narrow logs":        {func(p *patient) { p.limit(func(l *rpcdouble.Limits) { l.LogSpan = 10 }) }, []string{"warning rpcUrls[0] logs: of 10 blocks"}},
		"logs that time out": {func(p *patient) { p.rpc.Fail(rpcdouble.LogTimeout) }, []string{"warning rpcUrls[0] logs: timed out"}},
		"an RPC that fails midway": {func(p *patient) {
			p.Found = func(c Check) {
				if c.Name == "rpcUrls[0] state" {
					p.rpc.Fail(rpcdouble.Drop)
				}
			}
		}, nothingRead},

		"other code": {func(p *patient) { p.File.CodeHashes[p.File.Hook] = common.Hash{1} }, []string{"failed code: hook, " + node.Deployment.Hook.Hex() + ", has the code hash"}},
		"no hash": {func(p *patient) { delete(p.File.CodeHashes, p.File.Registry) },
			[]string{"unchecked code: " + node.Deployment.CodeHashes[node.Deployment.Registry].Hex()}},
		"no code": {func(p *patient) { p.File.Swap.Quoter = nobody }, []string{"failed code: swap.quoter", "failed wiring: swap.quoter is not that kind"}},
		"mixed deployments": {func(p *patient) { p.File.Launcher = p.File.LaunchAndBuy }, []string{
			"failed wiring: launcher is not that kind", "failed wiring: launchAndBuy works with", "failed throne: another launcher",
		}},
		"a vault's other token": {func(p *patient) { p.File.Vaults[0].IMD = node.WETH }, []string{"failed vaults: tokens are not the ones"}},

		"the other layout": {func(p *patient) { p.File.Swap.RouterLayout = deployment.SixFields }, []string{`failed router: Set swap.routerLayout to "five-field"`}},
		"no router":        {func(p *patient) { p.File.Swap.Router = p.File.Swap.Quoter }, []string{"failed router: neither layout"}},
		"another Permit2":  {func(p *patient) { p.File.Swap.Permit2 = p.File.Lens }, []string{"failed router: Correct swap.permit2"}},
		"no trading":       {func(p *patient) { p.File.Swap = nil }, []string{"warning router: nobody can trade"}},

		"no feed":        {func(p *patient) { p.File.EthUSDFeed = common.Address{} }, []string{"warning feed: no dollars"}},
		"not a feed":     {func(p *patient) { p.File.EthUSDFeed = p.File.Lens }, []string{"failed feed: cannot read description"}},
		"a stock's feed": {func(p *patient) { p.File.EthUSDFeed = p.feed(node, "RHSPY / USD", 0) }, []string{`failed feed: prices "RHSPY / USD"`}},
		"a stale feed":   {func(p *patient) { p.File.EthUSDFeed = p.feed(node, "ETH / USD", 2*devchain.Day) }, []string{"failed feed: no usable price"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPatient(t, node)
			c.harm(p)
			p.want(c.want...)
		})
	}
}

func (p *patient) feed(node *devchain.Chain, description string, age int64) common.Address {
	feed := testkit.Must(node.Deploy(p.Context(), devchain.Operator, "StandInFeed"))(p)
	testkit.Must(feed.Send(p.Context(), devchain.Operator, "set", description, big.NewInt(700e8), big.NewInt(age)))(p)
	return feed.Address
}

func TestTheTestnetsFileOnAChainShapedLikeIt(t *testing.T) {
	t.Parallel()
	file := testkit.Must(deployment.Parse(testkit.Must(os.ReadFile("../../../../public/deployment.testnet.json"))(t)))(t)
	node := testkit.Must(devchain.StartAs(t.Context(), file))(t)
	defer node.Close()
	p := newPatient(t, node)
	_, now, err := node.Head(t.Context())
	testkit.Check(t, err)
	p.Timer = &testkit.Timer{Start: time.Unix(int64(now+devchain.Hour), 0)}
	// No build of a six-field router is published, so this chain has the older one.
	p.want("warning rpcUrls[0] chain: old", "warning throne: no Throne", "failed router: the file says six-field", "warning feed: ")
}

func TestOnlyThisDeviceMayDoWithoutHTTPS(t *testing.T) {
	for address, want := range map[string]bool{
		"https://throne.example": true, "http://localhost:8080": true, "http://throne.example": false, "http://localhost.example": false,
	} {
		if secure(testkit.Must(url.Parse(address))(t)) != want {
			t.Errorf("%s: want %t", address, want)
		}
	}
}
