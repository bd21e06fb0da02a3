package rpcdouble

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"
)

// L1BlockNumber is what block.number is inside every eth_call. As on Arbitrum chains, it has nothing
// to do with the numbers of blocks, receipts and logs, which ArbSys gives.
const L1BlockNumber = 26_105_440

// blockParameter says where the methods that read state take their block.
var blockParameter = map[string]int{
	"eth_call": 1, "eth_estimateGas": 1, "eth_getBalance": 1, "eth_getCode": 1, "eth_getTransactionCount": 1, "eth_getStorageAt": 2,
}

// node answers one request as a Nitro node at one head would.
type node struct {
	ctx      context.Context
	upstream string
	limits   Limits
	fault    Fault
	head     uint64
	frozenAt uint64 // unless zero
	chainID  uint64
	err      error // the first failure to reach upstream
}

func (n *node) answerAll(calls []Call) ([]reply, error) {
	n.head = n.quantity("eth_blockNumber")
	if n.frozenAt > 0 {
		n.head = min(n.head, n.frozenAt)
	}
	switch n.fault {
	case Lag:
		n.head -= min(n.head, LagBlocks)
	case WrongChain:
		n.chainID = n.quantity("eth_chainId")
	}
	replies := make([]reply, len(calls))
	for i, call := range calls {
		replies[i] = n.answer(call)
		replies[i].Version, replies[i].ID = "2.0", call.ID
	}
	return replies, n.err
}

func (n *node) answer(call Call) reply {
	params := slices.Clone(call.Params)
	if at, ok := blockParameter[call.Method]; ok && len(params) >= at {
		return n.readState(call.Method, params, at)
	}
	switch {
	case call.Method == "eth_chainId" && n.fault == WrongChain:
		return reply{Result: marshal(hexutil.Uint64(OtherChainID))}
	case call.Method == "eth_blockNumber":
		return reply{Result: marshal(hexutil.Uint64(n.head))}
	case call.Method == "eth_getLogs" && len(params) == 1:
		return n.logs(params[0])
	case call.Method == "eth_getBlockByNumber" && len(params) > 0:
		params[0] = marshal(hexutil.Uint64(n.block(params[0])))
		return n.hideIfAhead(n.forward(call.Method, params...))
	case call.Method == "eth_getTransactionReceipt", call.Method == "eth_getTransactionByHash":
		return n.hideIfAhead(n.forward(call.Method, params...))
	}
	return n.forward(call.Method, params...)
}

// block resolves a block parameter; every tag but "earliest" is the head.
func (n *node) block(param json.RawMessage) uint64 {
	number := hexutil.Uint64(n.head)
	if string(param) == `"earliest"` {
		return 0
	}
	_ = json.Unmarshal(param, &number) // a tag leaves it as it is
	return uint64(number)
}

func (n *node) readState(method string, params []json.RawMessage, at int) reply {
	if len(params) == at {
		params = append(params, marshal("latest"))
	}
	block := n.block(params[at])
	switch {
	case block > n.head:
		return failed(nil, -32000, "header not found")
	case n.head-block > n.limits.StateBlocks:
		return failed(nil, -32000, fmt.Sprintf("historical state %064x is not available", block))
	}
	if method == "eth_call" || n.fault == Lag || n.frozenAt > 0 {
		params[at] = marshal(hexutil.Uint64(block))
	}
	if method != "eth_call" {
		return n.forward(method, params...)
	}

	overrides := map[string]any{}
	if len(params) > 2 {
		_ = json.Unmarshal(params[2], &overrides) // the caller's own, if they parse
	}
	// ArbSys answers everything with the block's number: PUSH8 number, store it, return the word.
	overrides["0x0000000000000000000000000000000000000064"] = map[string]string{"code": fmt.Sprintf("0x67%016x60005260206000f3", block)}
	r := n.forward(method, params[0], params[1], marshal(overrides), marshal(map[string]any{"number": hexutil.Uint64(L1BlockNumber)}))
	var output hexutil.Bytes
	switch {
	case n.fault == WrongChain:
		r.Result = bytes.ReplaceAll(r.Result, fmt.Appendf(nil, "%064x", n.chainID), fmt.Appendf(nil, "%064x", OtherChainID))
	case n.fault == Clip && json.Unmarshal(r.Result, &output) == nil:
		r.Result = marshal(output[:len(output)/2])
	}
	return r
}

// hideIfAhead turns a block, transaction or receipt that this node has not reached into null.
func (n *node) hideIfAhead(r reply) reply {
	var position struct{ Number, BlockNumber hexutil.Uint64 }
	if json.Unmarshal(r.Result, &position) == nil && uint64(max(position.Number, position.BlockNumber)) > n.head {
		r.Result = marshal(nil)
	}
	return r
}

func (n *node) quantity(method string) uint64 {
	var value hexutil.Uint64
	if err := json.Unmarshal(n.forward(method).Result, &value); err != nil && n.err == nil {
		n.err = fmt.Errorf("%s: %w", method, err)
	}
	return uint64(value)
}

func (n *node) forward(method string, params ...json.RawMessage) (r reply) {
	if n.err != nil {
		return r
	}
	body := marshal(map[string]any{"jsonrpc": "2.0", "id": 1, "method": method, "params": append([]json.RawMessage{}, params...)})
	request, err := http.NewRequestWithContext(n.ctx, http.MethodPost, n.upstream, bytes.NewReader(body))
	if n.err = err; err != nil {
		return r
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if n.err = err; err != nil {
		return r
	}
	defer response.Body.Close()
	n.err = json.NewDecoder(response.Body).Decode(&r)
	return r
}
