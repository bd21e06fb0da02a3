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
		output := probeOutput{count: len(group)}
		if err := c.ask(ctx, block, output.call(codeHashProbe(group), block)); err != nil {
			return nil, err
		}
		for _, hash := range output.words {
			if hash == emptyCodeHash {
				hash = common.Hash{}
			}
			hashes = append(hashes, hash)
		}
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

// probeOutput is what creation code returns: a zero word, and count more. It checks itself as it is parsed, so that a bad
// one is retried like any malformed reply.
type probeOutput struct {
	count int
	words []common.Hash
}

func (p *probeOutput) call(code []byte, block uint64) *rpcCall {
	return newCall(p, "eth_call", `{"data":`+hexData(code)+`}`, blockTag(block))
}

func (p *probeOutput) UnmarshalText(text []byte) error {
	output, err := hexutil.Decode(string(text))
	if err != nil || len(output) != 32*(p.count+1) {
		return errors.New("wrong length")
	}
	p.words = make([]common.Hash, p.count)
	for i := range p.words {
		p.words[i] = common.Hash(output[32*(i+1):])
	}
	return nil
}
