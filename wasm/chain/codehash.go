package chain

import (
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

var emptyCodeHash = common.HexToHash("0xc5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470")

// hashesPerCall keeps the probe's output under the EVM's limit on the size of a contract.
const hashesPerCall = 500

// CodeHashes returns the keccak256 of each account's code, and zero for an account without any.
// The node does the hashing, so 500 accounts cost one small request.
func (c *Client) CodeHashes(ctx context.Context, block uint64, accounts ...common.Address) ([]common.Hash, error) {
	var hashes []common.Hash
	for group := range slices.Chunk(accounts, hashesPerCall) {
		words := probeOutput{count: len(group)}
		if err := c.ask(ctx, block, newCall(&words, "eth_call", `{"data":`+hexData(codeHashProbe(group))+`}`, blockTag(block))); err != nil {
			return nil, err
		}
		hashes = append(hashes, words.hashes...)
	}
	return hashes, nil
}

// codeHashProbe is creation code that returns the accounts' code hashes. They follow one zero word,
// because creation fails if its output starts with 0xEF.
func codeHashProbe(accounts []common.Address) (code []byte) {
	const extCodeHash, mstore, push1, push2, push20, ret = 0x3f, 0x52, 0x60, 0x61, 0x73, 0xf3
	end := 32
	for _, account := range accounts {
		code = append(append(code, push20), account[:]...)
		code = append(code, extCodeHash, push2, byte(end>>8), byte(end), mstore)
		end += 32
	}
	return append(code, push2, byte(end>>8), byte(end), push1, 0, ret)
}

// probeOutput checks itself as it is parsed, so that a bad one is retried like any malformed reply.
type probeOutput struct {
	count  int
	hashes []common.Hash
}

func (p *probeOutput) UnmarshalText(text []byte) error {
	output, err := hexutil.Decode(string(text))
	if err != nil || len(output) != 32*(p.count+1) {
		return errors.New("wrong length")
	}
	p.hashes = make([]common.Hash, p.count)
	for i := range p.hashes {
		if hash := common.Hash(output[32*(i+1):]); hash != emptyCodeHash {
			p.hashes[i] = hash
		}
	}
	return nil
}
