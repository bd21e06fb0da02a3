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
	var senders []common.Address
	for i, m := range messages {
		calls[i] = multicall3.Call3{Target: m.To, AllowFailure: true, CallData: m.Data}
		if m.From != (common.Address{}) {
			senders = append(senders, m.From)
			calls[i].Target, calls[i].CallData = m.From, multicall3.At(m.From).Aggregate3(calls[i:i+1]).Data
		}
	}

	var reply hexutil.Bytes
	aggregate := multicall3.At(c.config.Multicall).Aggregate3(calls)
	err := c.ask(ctx, 0, newCall(&reply, "eth_call", Message{To: aggregate.To, Data: aggregate.Data}.json(), latest, c.relaying(senders...)))
	if Unanswered(err) {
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

// SimulateAll is Simulate for messages that one account sends as one transaction. They carry no ETH.
func (c *Client) SimulateAll(ctx context.Context, messages ...Message) (Simulation, error) {
	results, err := c.Rehearse(ctx, messages...)
	if err != nil {
		return Simulation{}, err
	}
	calls := make([]multicall3.Call3, len(messages))
	for i := range calls {
		if !results[i].Success {
			return Simulation{}, Explain(results[i].ReturnData)
		}
		calls[i] = multicall3.Call3{Target: messages[i].To, CallData: messages[i].Data}
	}

	var s Simulation
	from := messages[0].From
	whole := Message{To: from, Data: multicall3.At(from).Aggregate3(calls).Data}
	err = c.ask(ctx, 0, s.calls(from, whole.json(), latest, c.relaying(from))...)
	if err != nil && !Unanswered(err) {
		err = ErrNoRehearsal
	}
	return s, err
}

// relaying is the state override that gives accounts Multicall3's functions.
func (c *Client) relaying(accounts ...common.Address) string {
	overrides := map[common.Address]map[string]hexutil.Bytes{}
	for _, account := range accounts {
		overrides[account] = map[string]hexutil.Bytes{"code": proxyOf(c.config.Multicall)}
	}
	state, _ := json.Marshal(overrides) // addresses and bytes always encode
	return string(state)
}

// proxyOf is the runtime code of an ERC-1167 proxy, which runs another contract's code as its own.
// Six bytes before it stop if there is no calldata, so that it takes ETH as a wallet does.
func proxyOf(target common.Address) []byte {
	return slices.Concat(common.FromHex("36600557005b"+"363d3d373d3d3d363d73"), target[:], common.FromHex("5af43d82803e903d91603157fd5bf3"))
}
