package walletdouble

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/cmd/dev/devchain"
	"throne/wasm/chain/bind/multicall3"
	"throne/wasm/wallet"
)

// An Answer is a wallet's to one request.
type Answer = func(ctx context.Context, params json.RawMessage) (any, error)

// Native is a double for tests without a browser. What it has no Answer for goes to anvil, which signs.
type Native struct {
	chain   *devchain.Chain
	account common.Address

	mu      sync.Mutex
	answers map[string]Answer
	asked   map[string][]json.RawMessage
}

// NewNative returns an ordinary wallet, which has never heard of batches.
func NewNative(chain *devchain.Chain, account common.Address) *Native {
	n := &Native{chain: chain, account: account, answers: map[string]Answer{}, asked: map[string][]json.RawMessage{}}
	n.Reply("eth_accounts", []common.Address{account})
	n.Reply("eth_requestAccounts", []common.Address{account})
	n.Reject("wallet_getCapabilities", `{"code":-32601,"message":"The method does not exist / is not available."}`)
	return n
}

// On sets how a method is answered from now on.
func (n *Native) On(method string, answer Answer) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.answers[method] = answer
}

// Reply is On with a fixed result.
func (n *Native) Reply(method string, result any) {
	n.On(method, func(context.Context, json.RawMessage) (any, error) { return result, nil })
}

// Reject is On with a fixed rejection, in JSON.
func (n *Native) Reject(method, rejection string) {
	n.On(method, func(context.Context, json.RawMessage) (any, error) { return nil, wallet.ParseError([]byte(rejection)) })
}

// Requests returns the parameters of each request for a method.
func (n *Native) Requests(method string) []json.RawMessage {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.asked[method])
}

// Listen implements wallet.Provider. This wallet has no events.
func (n *Native) Listen(func(string, json.RawMessage)) (stop func()) { return func() {} }

// Request implements wallet.Provider.
func (n *Native) Request(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	n.mu.Lock()
	n.asked[method] = append(n.asked[method], params)
	answer := n.answers[method]
	n.mu.Unlock()
	if answer == nil {
		return n.Forward(ctx, method, params)
	}
	result, err := answer(ctx, params)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// Forward lets anvil answer.
func (n *Native) Forward(ctx context.Context, method string, params json.RawMessage) (result json.RawMessage, err error) {
	var args []any
	if err = json.Unmarshal(params, &args); err == nil {
		err = n.chain.RPC(ctx, &result, method, args...)
	}
	return result, err
}

// A Batch is the parameter of wallet_sendCalls.
type Batch struct {
	Version        string
	ChainID        hexutil.Uint64
	From           common.Address
	AtomicRequired bool
	Calls          []Call
}

// A Call is one of a Batch, or the parameter of eth_sendTransaction.
type Call struct {
	To    common.Address
	Data  hexutil.Bytes
	Value *hexutil.Big
}

// Delegate makes the account a smart one under EIP-7702, and the wallet one that runs atomic batches.
// The account's code takes ETH, runs all else as Multicall3 does for anyone, and vouches for no signature.
func (n *Native) Delegate(ctx context.Context) error {
	executor := common.Address{0: 0x77, 19: 0x02}
	code := slices.Concat(common.FromHex("36600557005b363d3d373d3d3d363d73"), n.chain.Deployment.Multicall3[:], common.FromHex("5af43d82803e903d91603157fd5bf3"))
	if err := n.chain.SetCode(ctx, executor, code); err != nil {
		return err
	}
	n.Reply("wallet_getCapabilities", map[string]any{hexutil.EncodeUint64(n.chain.Deployment.ChainID): json.RawMessage(`{"atomic":{"status":"supported"}}`)})
	n.On("wallet_sendCalls", n.sendCalls)
	n.On("wallet_getCallsStatus", n.callsStatus)
	return n.chain.SetCode(ctx, n.account, append([]byte{0xef, 0x01, 0x00}, executor[:]...))
}

// batchPrefix keeps a batch's id from passing for a transaction's hash.
const batchPrefix = "batch-"

// sendCalls does not wait for a block.
func (n *Native) sendCalls(ctx context.Context, params json.RawMessage) (any, error) {
	var batch [1]Batch
	if err := json.Unmarshal(params, &batch); err != nil {
		return nil, err
	}
	var calls []multicall3.Call3
	for _, call := range batch[0].Calls {
		calls = append(calls, multicall3.Call3{Target: call.To, CallData: call.Data})
	}
	var hash common.Hash
	err := n.chain.RPC(ctx, &hash, "eth_sendTransaction", map[string]any{
		"from": n.account, "to": n.account, "gas": hexutil.Uint64(2_000_000), "data": hexutil.Bytes(multicall3.At(n.account).Aggregate3(calls).Data),
	})
	return map[string]string{"id": batchPrefix + hash.Hex()}, err
}

func (n *Native) callsStatus(ctx context.Context, params json.RawMessage) (any, error) {
	var id [1]string
	var receipt *devchain.Receipt
	err := json.Unmarshal(params, &id)
	if err == nil {
		err = n.chain.RPC(ctx, &receipt, "eth_getTransactionReceipt", strings.TrimPrefix(id[0], batchPrefix))
	}
	if receipt == nil {
		return map[string]any{"status": 100}, err
	}
	status := 500
	if receipt.Status == 1 {
		status = 200
	}
	return map[string]any{"status": status, "receipts": []any{map[string]any{"transactionHash": receipt.TransactionHash}}}, nil
}
