package devchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// ErrReverted marks a transaction that was mined and failed.
var ErrReverted = errors.New("transaction reverted")

// Tx is a transaction or a call.
type Tx struct {
	From  common.Address // any address; one that is not in Accounts needs 0.1 ETH to cover the gas limit
	To    common.Address // zero creates a contract
	Value *big.Int
	Data  []byte
	Gas   uint64 // zero means the chain's cap, which spares an estimate
}

func (tx Tx) params() map[string]any {
	params := map[string]any{"from": tx.From, "data": hexutil.Bytes(tx.Data), "gas": hexutil.Uint64(cmp.Or(tx.Gas, txGasLimit))}
	if tx.To != (common.Address{}) {
		params["to"] = tx.To
	}
	if tx.Value != nil {
		params["value"] = (*hexutil.Big)(tx.Value)
	}
	return params
}

// Receipt is the outcome of a mined transaction.
type Receipt struct {
	TransactionHash   common.Hash
	BlockNumber       hexutil.Uint64
	Status            hexutil.Uint64
	GasUsed           hexutil.Uint64
	EffectiveGasPrice hexutil.Uint64
	ContractAddress   *common.Address // of a creation
	Logs              []Log
}

// Log is an event in a receipt.
type Log struct {
	Address common.Address
	Topics  []common.Hash
	Data    hexutil.Bytes
}

// Fee is what the sender paid for gas, in wei.
func (r Receipt) Fee() *big.Int {
	fee := new(big.Int).SetUint64(uint64(r.GasUsed))
	return fee.Mul(fee, new(big.Int).SetUint64(uint64(r.EffectiveGasPrice)))
}

// Send mines a transaction. If it reverts, the receipt comes with an ErrReverted that gives the reason.
func (c *Chain) Send(ctx context.Context, tx Tx) (receipt Receipt, err error) {
	if !slices.Contains(Accounts, tx.From) {
		if err := c.RPC(ctx, nil, "anvil_impersonateAccount", tx.From); err != nil {
			return receipt, err
		}
		defer func() { err = errors.Join(err, c.RPC(ctx, nil, "anvil_stopImpersonatingAccount", tx.From)) }()
	}
	if receipt, err = c.mine(ctx, tx); err != nil {
		return receipt, err
	}
	if receipt.Status == 1 {
		return receipt, nil
	}
	// A receipt holds no reason, but the failure changed nothing, so a call repeats it.
	if _, reason := c.Call(ctx, tx); reason != nil {
		return receipt, fmt.Errorf("%w: %w", ErrReverted, reason)
	}
	return receipt, ErrReverted
}

// mine does not use eth_sendTransactionSync, which now and then times out on a busy machine. It polls, and
// sends again a transaction that the node has lost, as its pool may around evm_revert.
func (c *Chain) mine(ctx context.Context, tx Tx) (Receipt, error) {
	var hash common.Hash
	var known *struct{} // nil while the node does not have it
	var receipt *Receipt
	for start := time.Now(); time.Since(start) < 2*time.Minute; time.Sleep(time.Since(start) / 4) {
		if known == nil {
			if err := c.RPC(ctx, &hash, "eth_sendTransaction", tx.params()); err != nil {
				return Receipt{}, err
			}
			known = &struct{}{}
		}
		err := c.RPC(ctx, &receipt, "eth_getTransactionReceipt", hash)
		if receipt != nil {
			return *receipt, nil
		}
		if err == nil && time.Since(start) > 5*time.Second {
			err = c.RPC(ctx, &known, "eth_getTransactionByHash", hash)
		}
		if err != nil {
			return Receipt{}, err
		}
	}
	return Receipt{}, fmt.Errorf("anvil did not mine %s", hash)
}

// Call runs tx on the latest block, changing nothing, and returns its output.
func (c *Chain) Call(ctx context.Context, tx Tx) ([]byte, error) {
	var output hexutil.Bytes
	err := c.RPC(ctx, &output, "eth_call", tx.params(), "latest")
	return output, err
}
