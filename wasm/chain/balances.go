package chain

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// With these, a call takes under 25 million gas whatever the tokens do.
const (
	balancesPerCall = 400
	balanceGas      = 50_000
)

// TokenBalances returns an account's balance of each token, or nil where a token does not answer with one. Each token
// gets a fixed amount of gas: in a Batch, one that burns all that it is given would spoil the calls after it.
// A request covers 2,400 tokens.
func (c *Client) TokenBalances(ctx context.Context, account common.Address, tokens ...common.Address) ([]*uint256.Int, error) {
	var calls []*rpcCall
	var outputs []*probeOutput
	for group := range slices.Chunk(tokens, balancesPerCall) {
		output := &probeOutput{count: len(group)}
		calls, outputs = append(calls, output.call(balanceProbe(account, group), 0)), append(outputs, output)
	}
	if err := c.askMany(ctx, 0, calls); err != nil {
		return nil, err
	}
	balances := make([]*uint256.Int, 0, len(tokens))
	for _, output := range outputs {
		for _, word := range output.words {
			var balance *uint256.Int
			if plusOne := new(uint256.Int).SetBytes(word[:]); !plusOne.IsZero() {
				balance = plusOne.SubUint64(plusOne, 1)
			}
			balances = append(balances, balance)
		}
	}
	return balances, nil
}

// balanceProbe is creation code that returns a word for each token: one more than the balance, or zero for no answer.
func balanceProbe(account common.Address, tokens []common.Address) []byte {
	const add, mul, eq, and, returnDataSize, mload, mstore = 0x01, 0x02, 0x14, 0x16, 0x3d, 0x51, 0x52
	const push1, push2, push4, push20, ret, staticCall = 0x60, 0x61, 0x63, 0x73, 0xf3, 0xfa
	// Where in memory the call of balanceOf, a token's answer and the output start.
	const question, answer, output = 28, 64, 96

	code := slices.Concat([]byte{push4, 0x70, 0xa0, 0x82, 0x31, push1, 0, mstore, push20}, account[:], []byte{push1, 32, mstore})
	size := 32
	for _, token := range tokens {
		at := output + size
		code = append(append(code, push1, 32, push1, answer, push1, 36, push1, question, push20), token[:]...)
		code = append(code, push2, balanceGas>>8, balanceGas&0xff, staticCall,
			returnDataSize, push1, 32, eq, and, // whether it answered with one word
			push1, answer, mload, push1, 1, add, mul,
			push2, byte(at>>8), byte(at), mstore)
		size += 32
	}
	return append(code, push2, byte(size>>8), byte(size), push1, output, ret)
}
