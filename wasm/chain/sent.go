package chain

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"
)

// Sent returns what a transaction asked for. It must be one that the chain is known to have.
func (c *Client) Sent(ctx context.Context, hash common.Hash) (Message, error) {
	var sent struct {
		Hash  common.Hash
		From  common.Address
		To    *common.Address // nil for a creation
		Input *hexutil.Bytes
		Value hexutil.U256
	}
	if err := c.ask(ctx, 0, newCall(&sent, "eth_getTransactionByHash", hexData(hash[:]))); err != nil {
		return Message{}, err
	}
	if sent.Hash != hash || sent.Input == nil {
		return Message{}, errIncomplete
	}
	m := Message{From: sent.From, Data: *sent.Input, Value: uint256.Int(sent.Value)}
	if sent.To != nil {
		m.To = *sent.To
	}
	return m, nil
}
