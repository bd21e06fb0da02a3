package chain

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"
)

// Sender is what a program that signs for itself must know of its account. A browser leaves all of it to the wallet.
type Sender struct {
	// Nonce counts the account's mined transactions, and Pending also those that wait at the node now.
	Nonce, Pending uint64
	Balance        uint256.Int
	// GasPrice is the base fee with the Tip that the node suggests, in wei.
	GasPrice, Tip uint256.Int
}

// Sender reads an account at a block, or the latest for zero, in one request.
func (c *Client) Sender(ctx context.Context, block uint64, account common.Address) (s Sender, err error) {
	address := hexData(account[:])
	err = c.ask(ctx, block,
		newCall((*hexutil.Uint64)(&s.Nonce), "eth_getTransactionCount", address, blockTag(block)),
		newCall((*hexutil.Uint64)(&s.Pending), "eth_getTransactionCount", address, `"pending"`),
		newCall((*hexutil.U256)(&s.Balance), "eth_getBalance", address, blockTag(block)),
		newCall((*hexutil.U256)(&s.GasPrice), "eth_gasPrice"),
		newCall((*hexutil.U256)(&s.Tip), "eth_maxPriorityFeePerGas"),
	)
	if err != nil {
		return Sender{}, err
	}
	return s, nil
}

// SendRaw hands a signed transaction to a node. An error does not prove that no node has it, since a request
// whose reply is lost is made again.
func (c *Client) SendRaw(ctx context.Context, raw []byte) error {
	return c.ask(ctx, 0, newCall(new(common.Hash), "eth_sendRawTransaction", hexData(raw)))
}
