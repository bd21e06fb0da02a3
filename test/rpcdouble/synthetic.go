package rpcdouble

import (
	"encoding/binary"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sort"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/wasm/chain"
)

// SyntheticChainID is Robinhood Chain's.
const SyntheticChainID = 4663

// Synthetic stands in for anvil, behind a Proxy, where a test needs more blocks or logs than anvil can
// make in time. It has headers and logs, ten blocks to the second, and no state. A query gets every log of its address in its range.
type Synthetic struct {
	URL string

	mu    sync.Mutex
	head  uint64
	forks []uint64 // the first block of each reorg
	logs  []chain.Log
}

// StartSynthetic serves a chain of empty blocks up to head until the test ends.
func StartSynthetic(t testing.TB, head uint64) *Synthetic {
	s := &Synthetic{head: head}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Add puts logs, which must come after all others, on the chain, and lengthens it to head.
func (s *Synthetic) Add(head uint64, logs ...chain.Log) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.head, s.logs = head, append(s.logs, logs...)
}

// Undo drops the blocks from one on. Those that Add puts in their place have other hashes.
func (s *Synthetic) Undo(from uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.head, s.forks, s.logs = from-1, append(s.forks, from), slices.Clone(s.logs[:s.index(from)])
}

func (s *Synthetic) index(block uint64) int {
	return sort.Search(len(s.logs), func(i int) bool { return s.logs[i].Block >= block })
}

func (s *Synthetic) hash(block uint64) common.Hash {
	hash := common.Hash{1}
	for i, fork := range s.forks {
		if fork <= block {
			binary.BigEndian.PutUint64(hash[8:], uint64(i+1))
		}
	}
	binary.BigEndian.PutUint64(hash[24:], block)
	return hash
}

func (s *Synthetic) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var call Call
	var block hexutil.Uint64
	var span struct {
		Address            common.Address
		FromBlock, ToBlock hexutil.Uint64
	}
	var result any
	switch err := json.NewDecoder(r.Body).Decode(&call); {
	case err == nil && call.Method == "eth_chainId":
		result = hexutil.Uint64(SyntheticChainID)
	case err == nil && call.Method == "eth_blockNumber":
		result = hexutil.Uint64(s.head)
	case call.Method == "eth_getBlockByNumber" && json.Unmarshal(call.Params[0], &block) == nil:
		result = map[string]any{"number": block, "hash": s.hash(uint64(block)), "timestamp": block / 10}
	case call.Method == "eth_getLogs" && json.Unmarshal(call.Params[0], &span) == nil:
		logs := append([]chain.Log{}, s.logs[s.index(uint64(span.FromBlock)):s.index(uint64(span.ToBlock)+1)]...)
		result = slices.DeleteFunc(logs, func(log chain.Log) bool { return log.Address != span.Address })
	default:
		writeJSON(w, failed(call.ID, -32601, "the method does not exist"))
		return
	}
	writeJSON(w, reply{Version: "2.0", ID: call.ID, Result: marshal(result)})
}
