package chain

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/wasm/chain/bind/multicall3"
)

// ErrNoRehearsal is the failure of a node that refuses or ignores the state overrides of eth_call.
var ErrNoRehearsal = errors.New("the RPC cannot rehearse several calls in a row")

// Rehearse runs messages in order within one eth_call, so that each sees what those before it did.
// No ETH is sent. A message without From is made by Multicall3. Every other sender has its code
// replaced throughout, so it looks like a contract and cannot be called as itself.
func (c *Client) Rehearse(ctx context.Context, messages ...Message) ([]multicall3.Result, error) {
	calls := make([]multicall3.Call3, len(messages))
	overrides := map[common.Address]map[string]hexutil.Bytes{}
	for i, m := range messages {
		calls[i] = multicall3.Call3{Target: m.To, AllowFailure: true, CallData: m.Data}
		if m.From != (common.Address{}) {
			overrides[m.From] = map[string]hexutil.Bytes{"code": proxyOf(c.config.Multicall)}
			calls[i].Target, calls[i].CallData = m.From, multicall3.At(m.From).Aggregate3(calls[i:i+1]).Data
		}
	}
	state, err := json.Marshal(overrides)
	if err != nil {
		return nil, err
	}

	var reply hexutil.Bytes
	aggregate := multicall3.At(c.config.Multicall).Aggregate3(calls)
	err = c.ask(ctx, 0, newCall(&reply, "eth_call", Message{To: aggregate.To, Data: aggregate.Data}.json(), latest, string(state)))
	if kind := KindOf(err); err != nil && (kind == 0 || kind.Transient()) {
		return nil, err
	}
	results, err := aggregate.Decode(reply)
	if err != nil || len(results) != len(messages) {
		return nil, ErrNoRehearsal
	}
	for i, m := range messages {
		if m.From != (common.Address{}) {
			relayed, err := aggregate.Decode(results[i].ReturnData)
			if err != nil || len(relayed) != 1 {
				return nil, ErrNoRehearsal
			}
			results[i] = relayed[0]
		}
	}
	return results, nil
}

// proxyOf is the runtime code of an ERC-1167 proxy, which runs another contract's code as its own.
func proxyOf(target common.Address) []byte {
	return slices.Concat(common.FromHex("363d3d373d3d3d363d73"), target[:], common.FromHex("5af43d82803e903d91602b57fd5bf3"))
}
