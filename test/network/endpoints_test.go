package network

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/abi"
	"throne/wasm/chain"
)

const (
	publicURL   = "https://public.example"
	fallbackURL = "https://fallback.example"
)

var emitter = chain.Filter{Address: common.Address{0xe1}}

// longRig is a synthetic chain with two proxies, which its client knows by names that are not local.
type longRig struct {
	*testing.T
	chain            *rpcdouble.Synthetic
	public, fallback *rpcdouble.Proxy
	timer            testkit.Timer
	client           *chain.Client

	mu   sync.Mutex
	sent []sent // to publicURL
}

type sent struct {
	at    time.Time
	calls int
	logs  bool
}

func newLongRig(t *testing.T, head uint64, urls ...string) *longRig {
	t.Parallel()
	r := &longRig{T: t, chain: rpcdouble.StartSynthetic(t, head)}
	r.public, r.fallback = rpcdouble.Start(t, r.chain.URL), rpcdouble.Start(t, r.chain.URL)
	r.client = chain.NewClient(chain.Config{ChainID: rpcdouble.SyntheticChainID, URLs: urls, Transport: r, Timer: &r.timer, Timeout: time.Minute})
	return r
}

// Post implements chain.Transport.
func (r *longRig) Post(ctx context.Context, url string, body []byte) (int, []byte, error) {
	if url == fallbackURL {
		return httprpc.Transport{}.Post(ctx, r.fallback.URL, body)
	}
	r.mu.Lock()
	r.sent = append(r.sent, sent{r.timer.Now(), strings.Count(string(body), `"method"`), strings.Contains(string(body), "eth_getLogs")})
	r.mu.Unlock()
	return httprpc.Transport{}.Post(ctx, r.public.URL, body)
}

// emit puts a log in each block, with a mark that tells it from the one that a reorg undid.
func (r *longRig) emit(head uint64, mark byte, blocks ...uint64) (logs []chain.Log) {
	for _, block := range blocks {
		logs = append(logs, chain.Log{Log: abi.Log{Address: emitter.Address, Topics: []common.Hash{}, Data: []byte{mark}}, Block: block})
	}
	r.chain.Add(head, logs...)
	return logs
}

func (r *longRig) scan(cursor chain.Cursor, to uint64, budget int) (chain.Scan, error) {
	return r.client.ScanLogs(r.Context(), emitter, cursor, to, budget)
}

func limited(edit func(*rpcdouble.Limits)) rpcdouble.Limits {
	limits := rpcdouble.PublicLimits
	edit(&limits)
	return limits
}

func TestARemoteEndpointIsPaced(t *testing.T) {
	const head = 150_000_000
	r := newLongRig(t, head, publicURL)
	if scan := testkit.Must(r.scan(chain.Cursor{}, head, 100))(t); !scan.Complete {
		t.Fatalf("scan %+v", scan)
	}
	for range 40 { // a second opinion from the same endpoint shares its allowance
		testkit.Must(r.client.Only(publicURL).Header(t.Context(), 1))(t)
	}
	for i, first := range r.sent {
		calls := 0
		for _, later := range r.sent[i:] {
			elapsed := later.at.Sub(first.at)
			if calls += later.calls; calls > 32+int(10*elapsed.Seconds()) {
				t.Fatalf("%d calls in %v", calls, elapsed)
			}
			if calls > first.calls && first.logs && later.logs && elapsed < time.Second {
				t.Fatalf("two log queries in %v", elapsed)
			}
		}
	}
}

func TestALocalNodeIsPacedOnlyOnceItStatesALimit(t *testing.T) {
	const head = 150_000_000
	r := newLongRig(t, head, "http://127.0.0.1:8545")
	if testkit.Must(r.scan(chain.Cursor{}, head, 100))(t); len(r.timer.Slept()) > 0 {
		t.Errorf("it waited %v", r.timer.Slept())
	}
	r.public.FailNext(rpcdouble.Throttle)
	start := r.timer.Now()
	if testkit.Must(r.scan(chain.Cursor{}, head, 100))(t); r.timer.Now().Sub(start) < 14*time.Second {
		t.Errorf("after a 429 it waited only %v", r.timer.Slept())
	}
}

func TestLogQueriesRestForAsLongAsA429Says(t *testing.T) {
	r := newLongRig(t, 1000, publicURL)
	r.public.FailNext(rpcdouble.Throttle)
	if _, err := r.scan(chain.Cursor{}, 1000, 10); chain.KindOf(err) != chain.Throttled {
		t.Fatalf("got %v", err)
	}
	testkit.Must(r.client.Header(t.Context(), 0))(t)
	if waited := r.timer.Now().Sub(r.sent[0].at); waited > 20*time.Second {
		t.Errorf("a small read waited %v to find out whether the lock holds", waited)
	}
	testkit.Must(r.scan(chain.Cursor{}, 1000, 10))(t)
	if len(r.sent) != 3 || r.sent[2].at.Sub(r.sent[0].at) < time.Minute {
		t.Errorf("sent %+v", r.sent)
	}
}

func TestEachEndpointKeepsItsOwnLogRange(t *testing.T) {
	const head = 30_000_000
	r := newLongRig(t, head, publicURL, fallbackURL)
	r.fallback.SetLimits(limited(func(l *rpcdouble.Limits) { l.LogSpan = 50_000 }))
	r.public.Fail(rpcdouble.BadGateway)
	scan, _ := r.scan(chain.Cursor{}, head, 6) // its last request may go to the one that fails
	if scan.Cursor.Next == 0 || scan.Cursor.Next%50_000 != 0 {
		t.Fatalf("the fallback read up to %d", scan.Cursor.Next)
	}

	r.public.Heal()
	r.timer.Skip(time.Minute)
	if scan = testkit.Must(r.scan(scan.Cursor, head, 3))(t); !scan.Complete {
		t.Errorf("the public RPC was held to the fallback's range: %+v", scan.Cursor)
	}

	r.public.Fail(rpcdouble.BadGateway)
	r.fallback.Reset()
	scan = testkit.Must(r.scan(chain.Cursor{}, 40_000+50_000, 10))(t)
	if n := len(r.fallback.Requests()); !scan.Complete || n != 2 {
		t.Errorf("the fallback's range was learned again: %d requests", n)
	}
}

func TestARangeThatTimesOutIsHalved(t *testing.T) {
	const head = 8_000_000
	r := newLongRig(t, head, publicURL)
	want := r.emit(head, 1, 5, 4_000_000, head)
	r.public.SetLimits(limited(func(l *rpcdouble.Limits) { l.SlowLogSpan = 1_500_000 }))
	if scan, err := r.scan(chain.Cursor{}, head, 40); err != nil || !scan.Complete || len(scan.Logs) != len(want) {
		t.Errorf("%d logs up to %d (%v)", len(scan.Logs), scan.Cursor.Next, err)
	}

	r.public.Fail(rpcdouble.Timeout) // the head does not answer either, so the range is not to blame
	if scan, err := r.scan(chain.Cursor{}, head, 40); chain.KindOf(err) != chain.TimedOut || scan.Cursor.Span < head {
		t.Errorf("an outage left a span of %d (%v)", scan.Cursor.Span, err)
	}
}

func TestAFrozenEndpointIsPassedOver(t *testing.T) {
	r := newRig(t)
	r.approve(1)
	frozenAt := r.head()
	urls := []string{r.proxy.URL, r.node.URL}
	r.connect(urls...)
	r.wantAllowance(1)

	r.proxy.Freeze(frozenAt)
	testkit.Check(t, r.node.Mine(r.ctx, 350))
	r.approve(2)
	r.timer.Skip(30 * time.Second)
	r.wantAllowance(2) // by a client that saw it stop

	file := r.node.Deployment
	file.RPCURLs = urls
	r.client = httprpc.NewClient(file)
	r.wantAllowance(2) // by one that reads once
}

func TestAHealthyEndpointIsNotCheckedOnAnother(t *testing.T) {
	r := newRig(t)
	_, now, err := r.node.Head(r.ctx)
	testkit.Check(t, err)
	r.connect(r.node.URL, r.proxy.URL)
	r.timer.Start = time.Unix(int64(now), 0)
	for range 3 {
		r.wantAllowance(0)
		testkit.Check(t, r.node.Skip(r.ctx, 12))
		r.timer.Skip(12 * time.Second)
	}
	r.wantRequests(0)
}
