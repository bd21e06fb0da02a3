package chain

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// RawHeader returns every field of a block's header, as the node writes them.
func (c *Client) RawHeader(ctx context.Context, block uint64) (header json.RawMessage, err error) {
	err = c.ask(ctx, block, newCall(&header, "eth_getBlockByNumber", blockTag(block), "false"))
	return header, err
}

// ProofNodes returns the trie nodes that lead from a block's state root to some accounts and to slots of each, six
// accounts to a request. It does not check them.
func (c *Client) ProofNodes(ctx context.Context, block uint64, slots map[common.Address][]common.Hash) (nodes []hexutil.Bytes, err error) {
	proofs := make([]struct {
		AccountProof []hexutil.Bytes
		StorageProof []struct{ Proof []hexutil.Bytes }
	}, len(slots))
	var calls []*rpcCall
	for account, keys := range slots {
		quoted := make([]string, len(keys))
		for i, key := range keys {
			quoted[i] = hexData(key[:])
		}
		calls = append(calls, newCall(&proofs[len(calls)], "eth_getProof", hexData(account[:]), "["+strings.Join(quoted, ",")+"]", blockTag(block)))
	}
	if err := c.askMany(ctx, block, calls); err != nil {
		return nil, err
	}
	for _, proof := range proofs {
		nodes = append(nodes, proof.AccountProof...)
		for _, slot := range proof.StorageProof {
			nodes = append(nodes, slot.Proof...)
		}
	}
	return nodes, nil
}
