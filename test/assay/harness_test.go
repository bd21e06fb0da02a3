// Package assay_test runs Assay against a real node, through the stand-in for the public RPC.
package assay_test

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/assay"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/position"
	"throne/wasm/assay/sweep"
	"throne/wasm/chain"
	"throne/wasm/store"
)

const (
	hour = devchain.Hour
	day  = devchain.Day

	wednesday    = devchain.TestTime
	saturday     = wednesday + 3*day
	christmasDay = wednesday + 16*day // a Friday
)

var ether = devchain.Ether

// world is a chain with its clock pinned, its issuer and an RPC in front of it.
type world struct {
	*testing.T
	*devchain.Chain
	issuer *devchain.Stocks
	rpc    *rpcdouble.Proxy
	cache  store.Memory
}

func demo(t *testing.T) *world {
	t.Parallel()
	w := &world{T: t, Chain: devchain.DemoForTest(t)}
	w.issuer = testkit.Must(w.Stocks(t.Context()))(t)
	return w.start()
}

func issue(t *testing.T, stocks ...devchain.Stock) *world {
	t.Parallel()
	w := &world{T: t, Chain: devchain.ForTest(t, "--timestamp", "1790000000")}
	w.issuer = testkit.Must(w.DeployStocks(t.Context()))(t)
	testkit.Check(w.T, w.issuer.Issue(t.Context(), stocks...))
	testkit.Check(w.T, w.SkipTo(t.Context(), wednesday))
	return w.start()
}

func (w *world) start() *world {
	testkit.Check(w.T, w.PinTime(w.Context()))
	w.rpc = rpcdouble.Start(w.T, w.URL)
	w.Deployment.RPCURLs = []string{w.rpc.URL}
	return w
}

func (w *world) client() *chain.Client { return httprpc.NewClient(w.Deployment) }

// service has searched the logs, and starts the request count afresh.
func (w *world) service() *assay.Service {
	w.Helper()
	s := testkit.Must(assay.New(w.client(), &w.Deployment, &w.cache))(w.T)
	if gap := s.Discover(w.Context()).Gap; gap != "" {
		w.Fatal(gap)
	}
	w.rpc.Reset()
	return s
}

func (w *world) sweep() *sweep.Board { return testkit.Must(w.service().Sweep(w.Context(), nil))(w.T) }

func (w *world) position(symbol string, holder common.Address) *position.Position {
	return testkit.Must(w.service().Position(w.Context(), symbol, holder))(w.T)
}

func (w *world) send(symbol, method string, args ...any) {
	w.Helper()
	testkit.Check(w.T, w.issuer.Send(w.Context(), symbol, method, args...))
}

// erase removes a contract's code, in a block of its own.
func (w *world) erase(contract common.Address) {
	testkit.Check(w.T, w.SetCode(w.Context(), contract, nil))
	testkit.Check(w.T, w.Mine(w.Context(), 1))
}

func priced(symbol string, feedAge uint64) devchain.Stock {
	return devchain.Stock{Symbol: symbol, Price8: big.NewInt(100e8), FeedAge: feedAge}
}

func byID(findings []*finding.Finding) map[string]*finding.Finding {
	index := map[string]*finding.Finding{}
	for _, f := range findings {
		index[f.ID] = f
	}
	return index
}

func wantFinding(t *testing.T, findings []*finding.Finding, id string, class finding.Class, severity finding.Severity) *finding.Finding {
	t.Helper()
	f := byID(findings)[id]
	if f == nil {
		t.Fatalf("%s is not among the %d findings", id, len(findings))
	}
	if f.Class != class || f.Severity != severity {
		t.Errorf("%s is %s and %s, want %s and %s", id, f.Class, f.Severity, class, severity)
	}
	return f
}
