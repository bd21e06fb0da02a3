package swap

import (
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/swap/bind/permit2"
	"throne/wasm/text"
	"throne/wasm/wallet"
)

// permitGrace is how long the router's allowance outlasts the deadline of a trade sent at once, in
// seconds: time to sign the trade that follows it.
const permitGrace = 30 * 60

// permitSingle is Permit2's EIP-712 message. Numbers are in quotes, since JavaScript would round them.
const permitSingle = `{"domain":{"name":"Permit2","chainId":%d,"verifyingContract":"%s"},"primaryType":"PermitSingle",` +
	`"message":{"details":{"token":"%s","amount":"%s","expiration":"%d","nonce":"%d"},"spender":"%s","sigDeadline":"%d"},"types":{` +
	`"EIP712Domain":[{"name":"name","type":"string"},{"name":"chainId","type":"uint256"},{"name":"verifyingContract","type":"address"}],` +
	`"PermitSingle":[{"name":"details","type":"PermitDetails"},{"name":"spender","type":"address"},{"name":"sigDeadline","type":"uint256"}],` +
	`"PermitDetails":[{"name":"token","type":"address"},{"name":"amount","type":"uint160"},` +
	`{"name":"expiration","type":"uint48"},{"name":"nonce","type":"uint48"}]}}`

// permitPlan lets the router spend what a trade needs, by a call or by a signature that the trade then carries.
func (t *trade) permitPlan(p *Preview, from common.Address, call RouterSwap, nonce uint64) wallet.Plan {
	uniswap, token, need, expiry := t.Deployment.Swap, p.Pay.Address, p.MostPaid(), call.Deadline+permitGrace
	return wallet.Plan{
		Title:  "Permit the router to spend " + p.Pay.Short(need),
		Done:   "The router may now make this trade.",
		To:     uniswap.Permit2,
		Data:   permit2.At(uniswap.Permit2).Approve(token, uniswap.Router, need, expiry).Data,
		Bounds: []uint256.Int{{expiry}},
		Lines: []wallet.Line{
			{Label: "Exactly", Value: p.Pay.Exact(need)},
			{Label: "Spender", Value: uniswap.Router.Hex()},
			{Label: "Expires", Value: text.DateTime(expiry)},
		},
		Proof: wallet.Event{
			Address: uniswap.Permit2,
			Topics:  []common.Hash{permit2.ApprovalTopic, wallet.AddressTopic(from), wallet.AddressTopic(token)},
		},
		More: true,
		Permit: &wallet.Permit{
			TypedData: fmt.Sprintf(permitSingle, t.Deployment.ChainID, uniswap.Permit2.Hex(),
				token.Hex(), need.Dec(), expiry, nonce, uniswap.Router.Hex(), call.Deadline),
			Carry: func(signature []byte) []byte {
				signed := call
				signed.permit = abi.Encode(abi.Address(token), abi.Uint(need), abi.Uint64(expiry), abi.Uint64(nonce),
					abi.Address(uniswap.Router), abi.Uint64(call.Deadline), abi.Bytes(signature))
				data, _ := signed.Encode(uniswap.RouterLayout)
				return data
			},
		},
	}
}
