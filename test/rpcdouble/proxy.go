// Package rpcdouble is a stand-in for Robinhood Chain's public RPC: a loopback proxy in front of
// anvil with that endpoint's limits, its Arbitrum block numbers and, on demand, its faults.
package rpcdouble

import (
	"bytes"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

// Limits are what the endpoint refuses even when it is healthy.
type Limits struct {
	BatchCalls   int    // calls in one request
	StateBlocks  uint64 // how many blocks back state is kept
	LogSpan      uint64 // blocks in a log query with one address and one value a topic
	LogSpanLists uint64 // with several
	LogSpanAny   uint64 // with no address
	LogResults   int
	SlowLogSpan  uint64 // unless zero, wider log queries time out
}

// PublicLimits are those reported for the public RPC. Larger batches than this have been throttled there.
var PublicLimits = Limits{BatchCalls: 8, StateBlocks: 5000, LogSpan: 10_000_000, LogSpanLists: 100_000, LogSpanAny: 30_000, LogResults: 10_000}

// Request is one POST that the proxy received.
type Request struct {
	Calls []Call
	Fault Fault // what was done to it
}

// Call is one JSON-RPC call.
type Call struct {
	ID     json.RawMessage   `json:"id"`
	Method string            `json:"method"`
	Params []json.RawMessage `json:"params"`
}

// Has reports whether the request calls a method.
func (r Request) Has(method string) bool {
	return slices.ContainsFunc(r.Calls, func(c Call) bool { return c.Method == method })
}

// Proxy is a running stand-in. Its methods are safe to call while it serves.
type Proxy struct {
	URL string

	upstream string
	closing  chan struct{}

	mu       sync.Mutex
	limits   Limits
	requests []Request
	queued   []Fault
	standing func() Fault
	frozenAt atomic.Uint64
}

// Start serves a healthy proxy for the node at upstream until the test ends.
func Start(t testing.TB, upstream string) *Proxy {
	p := &Proxy{upstream: upstream, limits: PublicLimits, closing: make(chan struct{})}
	server := httptest.NewServer(http.HandlerFunc(p.serve))
	t.Cleanup(func() {
		close(p.closing)
		server.Close()
	})
	p.URL = server.URL
	return p
}

// SetLimits replaces PublicLimits, so that a short chain can reach them.
func (p *Proxy) SetLimits(limits Limits) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.limits = limits
}

// Fail applies a fault to every request until Heal.
func (p *Proxy) Fail(fault Fault) { p.stand(func() Fault { return fault }) }

// Heal ends Fail and FailRandomly.
func (p *Proxy) Heal() { p.stand(nil) }

// FailRandomly applies one of faults, or of QuickFaults, to that share of requests until Heal.
func (p *Proxy) FailRandomly(seed uint64, rate float64, faults ...Fault) {
	if len(faults) == 0 {
		faults = QuickFaults
	}
	random := rand.New(rand.NewPCG(seed, seed))
	p.stand(func() Fault {
		if random.Float64() >= rate {
			return None
		}
		return faults[random.IntN(len(faults))]
	})
}

func (p *Proxy) stand(next func() Fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.standing = next
}

// Freeze makes the node stop following the chain at a block. Zero lets it catch up.
func (p *Proxy) Freeze(block uint64) { p.frozenAt.Store(block) }

// FailNext applies faults to the next requests, one each. EmptyLogs waits for a log query.
func (p *Proxy) FailNext(faults ...Fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.queued = append(p.queued, faults...)
}

// Requests returns what has arrived since the start or the last Reset. Preflights do not count.
func (p *Proxy) Requests() []Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Reset forgets the requests so far.
func (p *Proxy) Reset() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests = nil
}

func (p *Proxy) admit(calls []Call) (Fault, Limits) {
	p.mu.Lock()
	defer p.mu.Unlock()
	fault := None
	if len(p.queued) > 0 && (p.queued[0] != EmptyLogs || Request{Calls: calls}.Has("eth_getLogs")) {
		fault, p.queued = p.queued[0], p.queued[1:]
	} else if p.standing != nil {
		fault = p.standing()
	}
	p.requests = append(p.requests, Request{calls, fault})
	return fault, p.limits
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	if r.Method == http.MethodOptions {
		w.Header().Set("Access-Control-Allow-Headers", "content-type")
		w.Header().Set("Access-Control-Max-Age", "600")
		return
	}
	w.Header().Set("Content-Type", "application/json")
	calls, batched, err := readCalls(r.Body)
	if err != nil {
		writeJSON(w, failed(nil, -32700, "parse error"))
		return
	}
	fault, limits := p.admit(calls)
	if p.refuse(w, r, fault) {
		return
	}
	if len(calls) > limits.BatchCalls {
		writeJSON(w, failed(nil, -32600, "batch too large"))
		return
	}
	n := node{ctx: r.Context(), upstream: p.upstream, limits: limits, fault: fault, frozenAt: p.frozenAt.Load()}
	replies, err := n.answerAll(calls)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	deliver(w, replies, batched, fault)
}

func readCalls(r io.Reader) (calls []Call, batched bool, err error) {
	body, err := io.ReadAll(r)
	if err != nil {
		return nil, false, err
	}
	if batched = bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")); !batched {
		body = slices.Concat([]byte("["), body, []byte("]"))
	}
	if err = json.Unmarshal(body, &calls); err == nil && len(calls) == 0 {
		err = io.ErrUnexpectedEOF
	}
	return calls, batched, err
}
