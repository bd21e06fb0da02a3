//go:build !js

package wallet_test

import (
	"context"
	"encoding/json"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

const send = "eth_sendTransaction"

// rig is a flow on a real chain, read through the stand-in for the public RPC. Its actions are WETH's.
type rig struct {
	*wallet.Flow
	t        *testing.T
	node     *devchain.Chain
	proxy    *rpcdouble.Proxy
	provider *scripted
	storage  store.Store
	timer    *testkit.Timer
	client   *chain.Client
	session  *wallet.Session

	refreshes atomic.Int32
	hidden    atomic.Bool
	leave     func()
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	node := devchain.ForTest(t)
	r := &rig{
		t: t, node: node, proxy: rpcdouble.Start(t, node.URL), provider: newScripted(node.Deployment.ChainID),
		storage: &store.Memory{}, timer: hasty(), leave: func() {},
	}
	r.provider.node = func(method string, params json.RawMessage) (any, error) {
		var args []any
		var result json.RawMessage
		if err := json.Unmarshal(params, &args); err != nil {
			return nil, err
		}
		err := node.RPC(context.Background(), &result, method, args...)
		return result, err
	}
	r.reload()
	return r
}

// reload starts the page anew on the same storage, and connects.
func (r *rig) reload() {
	r.leave()
	file := &r.node.Deployment
	r.client = chain.NewClient(chain.Config{
		ChainID: file.ChainID, URLs: []string{r.proxy.URL}, Multicall: file.Multicall3, Transport: httprpc.Transport{}, Timer: r.timer,
	})
	r.session = wallet.NewSession(wallet.SessionConfig{Deployment: file, Store: r.storage, Timer: r.timer})
	r.Flow = wallet.NewFlow(wallet.FlowConfig{
		Session: r.session, Chain: r.client, OnConfirmed: func() { r.refreshes.Add(1) }, Hidden: r.hidden.Load,
	})
	ctx, cancel := context.WithCancel(r.t.Context())
	flow := r.Flow
	r.leave = func() { cancel(); flow.Close() }
	r.t.Cleanup(r.leave)
	go flow.Run(ctx)
	r.session.Announce(wallet.Wallet{ID: "w", Provider: r.provider})
	r.session.Connect("w")
	eventually(r.t, "the connection", func() bool { return r.session.State().Connected })
}

func selector(signature string) []byte { return abi.Keccak([]byte(signature)).Bytes()[:4] }

func (r *rig) wethEvent(signature string, from common.Address) wallet.Event {
	return wallet.Event{Address: r.node.WETH, Topics: []common.Hash{abi.Keccak([]byte(signature)), wallet.AddressTopic(from)}}
}

// deposit wraps wei. Each edit may alter the plan, every time it is made.
func (r *rig) deposit(wei uint64, edits ...func(*wallet.Plan)) wallet.Intent {
	return func(_ context.Context, from common.Address) (wallet.Plan, error) {
		plan := wallet.Plan{
			Title: "Wrap", To: r.node.WETH, Data: selector("deposit()"), Value: amount.New(wei),
			Proof: r.wethEvent("Deposit(address,uint256)", from),
		}
		for _, edit := range edits {
			edit(&plan)
		}
		return plan, nil
	}
}

func (r *rig) withdraw(wei uint64) wallet.Intent {
	return func(_ context.Context, from common.Address) (wallet.Plan, error) {
		return wallet.Plan{
			Title: "Unwrap", To: r.node.WETH, Data: append(selector("withdraw(uint256)"), wallet.NumberTopic(wei).Bytes()...),
			Proof:   r.wethEvent("Withdrawal(address,uint256)", from),
			Explain: chain.Reasons{0x4e487b71: "you hold less than that"}.Explain,
		}, nil
	}
}

func (r *rig) approve(wei uint64) wallet.Intent {
	return func(_ context.Context, from common.Address) (wallet.Plan, error) {
		return wallet.Plan{
			Title: "Approve", To: r.node.WETH, Data: erc20.At(r.node.WETH).Approve(bob, amount.New(wei)).Data,
			Proof: r.wethEvent("Approval(address,address,uint256)", from),
		}, nil
	}
}

// await waits for a stage, and fails at once if the action ends in another.
func (r *rig) await(stage wallet.Stage) (state wallet.FlowState) {
	r.t.Helper()
	eventually(r.t, "a stage", func() bool {
		state = r.State()
		return state.Stage == stage || state.Stage == wallet.Failed || state.Stage == wallet.Done
	})
	if state.Stage != stage {
		r.t.Fatalf("stage %d (%v), want %d", state.Stage, state.Err, stage)
	}
	return state
}

func (r *rig) accept() { r.t.Helper(); r.Confirm(r.await(wallet.Reviewing).Review) }

// run starts an action and accepts its review.
func (r *rig) run(intent wallet.Intent) {
	r.t.Helper()
	r.Start(intent)
	r.accept()
}

// latest waits until the newest transaction meets the condition.
func (r *rig) latest(what string, condition func(*wallet.Transaction) bool) (tx wallet.Transaction) {
	r.t.Helper()
	eventually(r.t, what, func() bool {
		list, _ := r.Transactions()
		if len(list) > 0 {
			tx = list[0]
		}
		return len(list) > 0 && condition(&tx)
	})
	return tx
}

func (r *rig) ended() wallet.Transaction {
	r.t.Helper()
	return r.latest("the transaction to end", func(tx *wallet.Transaction) bool { return !tx.Open() })
}

func (r *rig) wantSends(n int) {
	r.t.Helper()
	if got := len(r.provider.requests(send)); got != n {
		r.t.Errorf("the wallet was asked to send %d times, want %d", got, n)
	}
}

func (r *rig) wantWrapped(account common.Address, wei uint64) {
	r.t.Helper()
	call := erc20.At(r.node.WETH).BalanceOf(account)
	output, err := r.node.Call(r.t.Context(), devchain.Tx{To: call.To, Data: call.Data})
	testkit.Check(r.t, err)
	if got := new(uint256.Int).SetBytes(output); !got.Eq(uint256.NewInt(wei)) {
		r.t.Errorf("%s holds %s wei of WETH, want %d", account, got, wei)
	}
}

// mine sends a transaction behind the flow's back.
func (r *rig) mine(from, to common.Address, wei uint64, data []byte) common.Hash {
	r.t.Helper()
	receipt, err := r.node.Send(r.t.Context(), devchain.Tx{From: from, To: to, Value: uint256.NewInt(wei).ToBig(), Data: data})
	testkit.Check(r.t, err)
	return receipt.TransactionHash
}

func (r *rig) rpc(method string, params ...any) {
	r.t.Helper()
	testkit.Check(r.t, r.node.RPC(r.t.Context(), nil, method, params...))
}

// polls waits until the flow has made that many more requests for a method.
func (r *rig) polls(method string, n int) {
	r.t.Helper()
	r.proxy.Reset()
	eventually(r.t, "polls", func() bool {
		count := 0
		for _, request := range r.proxy.Requests() {
			if request.Has(method) {
				count++
			}
		}
		return count >= n
	})
}

// sentRequest is the last thing that the wallet was asked to send.
func (r *rig) sentRequest() (request struct {
	From, To common.Address
	Data     hexutil.Bytes
	Value    hexutil.Uint64
	ChainID  hexutil.Uint64
	Gas      *hexutil.Uint64
}) {
	r.t.Helper()
	all := r.provider.requests(send)
	last := all[len(all)-1]
	testkit.Check(r.t, json.Unmarshal([]byte(last[1:len(last)-1]), &request))
	return request
}

// hold leaves the next request unanswered until release is called.
func (s *scripted) hold(t *testing.T, method string) (release func()) {
	released := make(chan struct{})
	s.next(method, func(params json.RawMessage) (any, error) {
		select {
		case <-released:
			return s.behave(method, params)
		case <-t.Context().Done():
			return nil, t.Context().Err()
		}
	})
	return func() { close(released) }
}
