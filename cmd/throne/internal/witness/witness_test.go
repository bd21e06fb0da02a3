package witness

import (
	"encoding/json"
	"errors"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rlp"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/assayio"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/assay"
	"throne/wasm/assay/sweep"
	"throne/wasm/assay/verify"
	"throne/wasm/store"
)

// sizeBudget is the most bytes of the demo's witness, as the board's file holds it.
const sizeBudget = 200_000

// demo is the demo's chain behind the stand-in for the public RPC, and its witnessed board.
type demo struct {
	*devchain.Chain
	rpc   *rpcdouble.Proxy
	live  *Live
	board *sweep.Board
}

func newDemo(t testing.TB) *demo {
	d := &demo{Chain: devchain.DemoForTest(t)}
	quotes := httptest.NewServer(devchain.StandInQuotes())
	defer quotes.Close()
	d.rpc = rpcdouble.Start(t, d.URL)
	file := d.Deployment
	file.RPCURLs, file.Assay.QuoteURL = []string{d.rpc.URL}, quotes.URL
	for i := range file.Assay.Tokens {
		if token := &file.Assay.Tokens[i]; token.Symbol == "LATE" {
			token.Heartbeat = 2 * devchain.Hour
		}
	}
	client := httprpc.NewClient(file)
	service := testkit.Must(assay.New(client, &file, new(store.Memory)))(t)
	d.live = &Live{client, service.Discover(t.Context())}
	d.board = testkit.Must(service.Sweep(t.Context(), assayio.Quotes(&file)))(t)
	d.rpc.Reset()
	d.board.Witness = testkit.Must(Collect(t.Context(), client, d.live.Catalog, d.board))(t)
	return d
}

func copyOf(t testing.TB, b *sweep.Board) *sweep.Board {
	return testkit.Must(assayio.ReadBoard(strings.NewReader(string(testkit.Must(json.Marshal(b))(t)))))(t)
}

// cut is a copy of the board with one finding, and only that one's part of the witness.
func (d *demo) cut(t *testing.T, id string) *sweep.Board {
	b := testkit.Must(copyOf(t, d.board).Only(id))(t)
	b.Witness = testkit.Must(Collect(t.Context(), nil, d.live.Catalog, b))(t)
	return b
}

func tally(results []verify.Result) map[verify.Outcome]int {
	counts := map[verify.Outcome]int{}
	for _, r := range results {
		counts[r.Outcome]++
	}
	return counts
}

func storedSize(t testing.TB, w *sweep.Witness) int {
	return len(testkit.Must(json.MarshalIndent(w, "  ", "  "))(t))
}

func TestTheDemosWitness(t *testing.T) {
	t.Parallel()
	d := newDemo(t)
	findings := len(d.board.Findings)

	t.Run("reproduces every finding within its budget", func(t *testing.T) {
		t.Logf("%d findings, %d bytes, %d requests", findings, storedSize(t, d.board.Witness), len(d.rpc.Requests()))
		results := testkit.Must(Replay(t.Context(), copyOf(t, d.board)))(t)
		if tally(results)[verify.Reproduced] != findings || findings < 49 || storedSize(t, d.board.Witness) > sizeBudget {
			t.Errorf("%v of %d findings, in %d bytes", tally(results), findings, storedSize(t, d.board.Witness))
		}
	})

	t.Run("has no part that can change", func(t *testing.T) {
		b := copyOf(t, d.board)
		m := testkit.Must(newMachine(b))(t)
		testkit.Must(m.replay(t.Context(), b))(t)
		if w := b.Witness; len(m.nodes.used) != len(w.Nodes) || len(m.codes.used) != len(w.Codes) {
			t.Errorf("a replay reads %d of %d nodes and %d of %d codes", len(m.nodes.used), len(w.Nodes), len(m.codes.used), len(w.Codes))
		}

		b = d.cut(t, "SPY-cross-surface")
		w, f := b.Witness, b.Findings[0]
		parts := slices.Concat([]hexutil.Bytes{w.Header, w.Factory[:], b.BlockHash[:], f.Token[:]}, w.Nodes, w.Codes)
		for i := range f.Calls {
			parts = append(parts, f.Calls[i].To[:], f.Calls[i].Data, f.Calls[i].Result)
		}
		for i, part := range parts {
			for _, at := range []int{0, len(part) / 2, len(part) - 1} {
				part[at] ^= 1
				if r := testkit.Must(Replay(t.Context(), b))(t)[0]; r.Outcome != verify.Mismatch {
					t.Errorf("with byte %d of part %d changed: %+v", at, i, r)
				}
				part[at] ^= 1
			}
		}
		if r := testkit.Must(Replay(t.Context(), b))(t)[0]; r.Outcome != verify.Reproduced {
			t.Errorf("unchanged: %+v", r)
		}
	})

	t.Run("does not carry a false statement", func(t *testing.T) {
		for _, c := range []struct {
			id, want string
			forge    func(*sweep.Board)
		}{
			{"CRWD-share-count", "does not follow", func(b *sweep.Board) { b.Findings[0].Severity-- }},
			{"LATE-stale-feed", "does not follow", func(b *sweep.Board) { b.Witness.Heartbeats = nil }},
			{"CRWD-share-count", "number or time", func(b *sweep.Board) { b.BlockTime++ }},
			{"CRWD-share-count", "calls itself CRWD", func(b *sweep.Board) {
				f := b.Findings[0]
				f.ID, f.Symbol, f.Title = "NVDA-share-count", "NVDA", strings.Replace(f.Title, "CRWD", "NVDA", 1)
			}},
		} {
			b := d.cut(t, c.id)
			c.forge(b)
			if r := testkit.Must(Replay(t.Context(), b))(t)[0]; r.Outcome != verify.Mismatch || !strings.Contains(r.Detail, c.want) {
				t.Errorf("want a mismatch that says %q, got %+v", c.want, r)
			}
		}
	})

	t.Run("outlasts the node's state, but only in a block of the chain", func(t *testing.T) {
		broken := d.cut(t, "CRWD-share-count")
		broken.Witness.Nodes = broken.Witness.Nodes[1:]
		if r := testkit.Must(Audit(t.Context(), d.live, broken))(t)[0]; r.Outcome != verify.Mismatch {
			t.Errorf("a broken witness beside a node that still has the state: %+v", r)
		}

		limits := rpcdouble.PublicLimits
		limits.StateBlocks = 1
		d.rpc.SetLimits(limits)
		testkit.Check(t, d.Mine(t.Context(), 3))
		results := testkit.Must(Audit(t.Context(), d.live, d.board))(t)
		if tally(results)[verify.Reproduced] != findings || !strings.Contains(results[0].Where(), "the chain confirms") {
			t.Errorf("with the witness: %v, %s", tally(results), results[0].Where())
		}
		bare := copyOf(t, d.board)
		bare.Witness = nil
		if got := tally(testkit.Must(Audit(t.Context(), d.live, bare))(t)); got[verify.Pruned] != findings {
			t.Errorf("without it: %v", got)
		}

		forked := d.cut(t, "CRWD-share-count")
		rewriteHeader(t, forked, func(h *types.Header) { h.GasUsed++ })
		offline, online := testkit.Must(Replay(t.Context(), forked))(t)[0], testkit.Must(Audit(t.Context(), d.live, forked))(t)[0]
		if offline.Outcome != verify.Reproduced || online.Outcome != verify.Mismatch {
			t.Errorf("a block that the chain does not have: %+v offline, %+v with a node", offline, online)
		}
	})
}

func rewriteHeader(t *testing.T, b *sweep.Board, change func(*types.Header)) {
	var header types.Header
	testkit.Check(t, rlp.DecodeBytes(b.Witness.Header, &header))
	change(&header)
	b.Witness.Header = testkit.Must(rlp.EncodeToBytes(&header))(t)
	b.BlockHash = crypto.Keccak256Hash(b.Witness.Header)
}

func TestTheMachineOnArbitrum(t *testing.T) {
	t.Parallel()
	const returnWord = "5f5260205ff3"
	programs := []struct {
		name, code string
		want       uint64
		err        error
	}{
		{"NUMBER", "43" + returnWord, 23_000_000, nil},
		{"an empty slot", "600754" + returnWord, 0, nil},
		{"BLOCKHASH", "6001430340" + returnWord, 0, errNotEVM},
		{"ArbSys, ignoring its failure", "5f5f5f5f60645afa" + returnWord, 0, errNotEVM},
		{"a Stylus program", "eff00000", 0, errNotEVM},
		{"a loop", "5b5f56", 0, errNotEVM},
	}
	node := devchain.ForTest(t)
	for i, p := range programs {
		testkit.Check(t, node.SetCode(t.Context(), common.Address{1, byte(i)}, common.FromHex(p.code)))
	}
	testkit.Check(t, node.Mine(t.Context(), 1))
	client := httprpc.NewClient(node.Deployment)
	head := testkit.Must(client.Header(t.Context(), 0))(t)
	b := &sweep.Board{BlockNumber: head.Number, BlockTime: head.Time, Witness: new(sweep.Witness)}
	b.Witness.Header = testkit.Must(fetchHeader(t.Context(), client, head.Number))(t)
	rewriteHeader(t, b, func(h *types.Header) { // as Nitro writes it
		h.Difficulty, h.Extra = common.Big1, make([]byte, 32)
		h.MixDigest = common.HexToHash("0x000000000000002a00000000015ef3c000000000000000280000000000000000")
	})

	for i, p := range programs {
		var output []byte
		err := errIncomplete
		for round := 0; errors.Is(err, errIncomplete) && round < 5; round++ {
			m := testkit.Must(newMachine(b))(t)
			output, _, err = m.call(common.Address{1, byte(i)}, nil)
			testkit.Check(t, m.fetchLacked(t.Context(), client, head.Number, b.Witness))
		}
		if !errors.Is(err, p.err) || err == nil && (len(output) != 32 || common.BytesToHash(output).Big().Uint64() != p.want) {
			t.Errorf("%s: %x, %v", p.name, output, err)
		}
	}
}

// BenchmarkVerifyOffline does what throne assay verify --offline does with the demo's board, from its bytes.
func BenchmarkVerifyOffline(b *testing.B) {
	board := newDemo(b).board
	file := string(testkit.Must(json.MarshalIndent(board, "", "  "))(b))
	for b.Loop() {
		opened := testkit.Must(assayio.ReadBoard(strings.NewReader(file)))(b)
		if got := tally(testkit.Must(Replay(b.Context(), opened))(b)); got[verify.Reproduced] != len(board.Findings) {
			b.Fatal(got)
		}
	}
	b.ReportMetric(float64(len(board.Findings)), "findings")
	b.ReportMetric(float64(storedSize(b, board.Witness)), "witness-bytes")
}
