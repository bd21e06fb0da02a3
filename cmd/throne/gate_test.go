package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"throne/internal/testkit"
	"throne/test/rpcdouble"
)

// A gate stands before a session's RPC, and sees every transaction that is sent. While it holds, it stands in for a
// sequencer that accepts transactions and does not include them.
type gate struct {
	upstream string

	mu      sync.Mutex
	sent    []string // each signed transaction once, in order
	holding bool
	// noOverrides refuses calls with state overrides, as some RPCs do.
	noOverrides bool
	// around, if set, must call forward to let a request through. sends says that it carries a transaction.
	around func(sends bool, forward func())
}

func (s *session) gate() *gate {
	g := &gate{upstream: s.proxy.URL}
	server := httptest.NewServer(g)
	s.Cleanup(server.Close)
	file := s.node.Deployment
	file.RPCURLs = []string{server.URL}
	s.deployment = deploymentPath(s.T, file)
	return g
}

func (g *gate) set(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
}

func (g *gate) hold(on bool) { g.set(func() { g.holding = on }) }

func (g *gate) transactions() (sent []string) {
	g.set(func() { sent = slices.Clone(g.sent) })
	return sent
}

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var calls []rpcdouble.Call
	_ = json.Unmarshal(body, &calls) // a transaction always comes in a batch
	at := slices.IndexFunc(calls, func(c rpcdouble.Call) bool { return c.Method == "eth_sendRawTransaction" })
	around := func(_ bool, forward func()) { forward() }
	g.set(func() {
		if at >= 0 {
			body = g.admit(calls, at, body)
		}
		if i := slices.IndexFunc(calls, func(c rpcdouble.Call) bool { return len(c.Params) > 2 }); i >= 0 && g.noOverrides {
			calls[i].Method = "eth_unserved"
			body, _ = json.Marshal(calls)
		}
		if g.around != nil {
			around = g.around
		}
	})

	var reply []byte
	around(at >= 0, func() {
		if response, err := http.Post(g.upstream, "application/json", bytes.NewReader(body)); err == nil {
			reply, _ = io.ReadAll(response.Body)
			response.Body.Close()
		}
	})
	_, _ = w.Write(reply)
}

// admit notes a transaction, and returns the request to pass on.
func (g *gate) admit(calls []rpcdouble.Call, at int, body []byte) []byte {
	var raw string
	_ = json.Unmarshal(calls[at].Params[0], &raw)
	if !slices.Contains(g.sent, raw) {
		g.sent = append(g.sent, raw)
	}
	if g.holding {
		calls[at].Method = "web3_sha3" // which answers with the transaction's hash, and does nothing
		body, _ = json.Marshal(calls)
	}
	return body
}

func hashOf(raw string) string { return crypto.Keccak256Hash(hexutil.MustDecode(raw)).Hex() }

func (g *gate) decoded(t *testing.T) (txs []*types.Transaction) {
	for _, raw := range g.transactions() {
		tx := new(types.Transaction)
		testkit.Check(t, tx.UnmarshalBinary(hexutil.MustDecode(raw)))
		txs = append(txs, tx)
	}
	return txs
}
