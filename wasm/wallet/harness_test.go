package wallet_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/internal/testkit"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

var (
	alice = common.HexToAddress("0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC")
	bob   = common.HexToAddress("0x90F79bf6EB2c4f870365E785982E1f101E93b906")
)

// hasty lets a flow poll a real chain without the wait.
func hasty() *testkit.Timer { return &testkit.Timer{Speedup: 20} }

type answer = func(params json.RawMessage) (any, error)

// scripted is a well-behaved wallet whose next answer to any method a test can replace.
type scripted struct {
	mu       sync.Mutex
	accounts []common.Address
	chainID  uint64
	known    []uint64
	node     func(method string, params json.RawMessage) (any, error)
	scripts  map[string][]answer
	asked    map[string][]string
	handler  func(string, json.RawMessage)
}

func newScripted(chainID uint64) *scripted {
	return &scripted{
		accounts: []common.Address{alice}, chainID: chainID, known: []uint64{chainID},
		scripts: map[string][]answer{}, asked: map[string][]string{},
	}
}

func (s *scripted) with(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *scripted) next(method string, script answer) {
	s.with(func() { s.scripts[method] = append(s.scripts[method], script) })
}

func (s *scripted) reject(method, rejection string) {
	s.next(method, func(json.RawMessage) (any, error) { return nil, wallet.ParseError([]byte(rejection)) })
}

func (s *scripted) reply(method string, result any) {
	s.next(method, func(json.RawMessage) (any, error) { return result, nil })
}

func (s *scripted) requests(method string) (params []string) {
	s.with(func() { params = slices.Clone(s.asked[method]) })
	return params
}

func (s *scripted) emit(event, payload string) {
	var handler func(string, json.RawMessage)
	s.with(func() { handler = s.handler })
	if handler != nil {
		handler(event, []byte(payload))
	}
}

func (s *scripted) Listen(handler func(string, json.RawMessage)) (stop func()) {
	s.with(func() { s.handler = handler })
	return func() {} // as with a provider that lacks removeListener
}

func (s *scripted) Request(_ context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	script := func(params json.RawMessage) (any, error) { return s.behave(method, params) }
	s.with(func() {
		s.asked[method] = append(s.asked[method], string(params))
		if queue := s.scripts[method]; len(queue) > 0 {
			script, s.scripts[method] = queue[0], queue[1:]
		}
	})
	result, err := script(params)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

func (s *scripted) behave(method string, params json.RawMessage) (result any, err error) {
	var target [1]struct{ ChainID hexutil.Uint64 }
	if strings.HasPrefix(method, "wallet_") {
		if err := json.Unmarshal(params, &target); err != nil { // hexutil refuses a padded id, as wallets do
			return nil, err
		}
	}
	id, local := uint64(target[0].ChainID), true
	s.with(func() {
		switch method {
		case "eth_accounts", "eth_requestAccounts":
			result = s.accounts
		case "eth_chainId":
			result = hexutil.Uint64(s.chainID)
		case "wallet_addEthereumChain":
			s.known = append(s.known, id)
		case "wallet_switchEthereumChain": // and no chainChanged
			if slices.Contains(s.known, id) {
				s.chainID = id
			} else {
				err = wallet.ParseError([]byte(`{"code":4902}`))
			}
		default:
			local = false
		}
	})
	if local {
		return result, err
	}
	return s.node(method, params)
}

// brokenStore is storage that is blocked or full.
type brokenStore struct{}

var errBroken = errors.New("storage is blocked")

func (brokenStore) Get(string) (string, error) { return "", errBroken }
func (brokenStore) Set(string, string) error   { return errBroken }
func (brokenStore) Delete(string) error        { return errBroken }

var _ store.Store = brokenStore{}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("error %q, want one with %q", err, phrase)
	}
}
