package devchain

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// RPC calls any method of the node. result may be nil.
func (c *Chain) RPC(ctx context.Context, result any, method string, params ...any) error {
	if err := c.client.CallContext(ctx, result, method, params...); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}

// Head returns the number and time of the latest block.
func (c *Chain) Head(ctx context.Context) (number, time uint64, err error) {
	var block struct{ Number, Timestamp hexutil.Uint64 }
	err = c.RPC(ctx, &block, "eth_getBlockByNumber", "latest", false)
	return uint64(block.Number), uint64(block.Timestamp), err
}

// Mine adds empty blocks.
func (c *Chain) Mine(ctx context.Context, blocks uint64) error {
	return c.RPC(ctx, nil, "anvil_mine", hexutil.Uint64(blocks))
}

// Skip mines a block exactly this many seconds after the latest one.
func (c *Chain) Skip(ctx context.Context, seconds uint64) error {
	_, now, err := c.Head(ctx)
	if err != nil {
		return err
	}
	return c.SkipTo(ctx, now+seconds)
}

// SkipTo mines a block at the given time, from which the clock goes on unless it is pinned.
func (c *Chain) SkipTo(ctx context.Context, time uint64) error {
	if err := c.RPC(ctx, nil, "evm_setNextBlockTimestamp", time); err != nil {
		return err
	}
	return c.Mine(ctx, 1)
}

// Revert returns to a snapshot taken with evm_snapshot. A transaction stays in anvil's pool for a moment after its
// receipt exists, and would be mined again, so the pool is emptied first.
func (c *Chain) Revert(ctx context.Context, snapshot string) error {
	if err := c.RPC(ctx, nil, "anvil_dropAllTransactions"); err != nil {
		return err
	}
	return c.RPC(ctx, nil, "evm_revert", snapshot)
}

// PinTime stops the clock: each new block has the latest one's time, until Skip or SkipTo moves it.
func (c *Chain) PinTime(ctx context.Context) error {
	return c.RPC(ctx, nil, "anvil_setBlockTimestampInterval", 0)
}

// Balance returns an account's ETH in wei.
func (c *Chain) Balance(ctx context.Context, account common.Address) (*big.Int, error) {
	var wei hexutil.Big
	err := c.RPC(ctx, &wei, "eth_getBalance", account, "latest")
	return wei.ToInt(), err
}

// SetBalance sets an account's ETH in wei.
func (c *Chain) SetBalance(ctx context.Context, account common.Address, wei *big.Int) error {
	return c.RPC(ctx, nil, "anvil_setBalance", account, (*hexutil.Big)(wei))
}

// Code returns the runtime code at an address.
func (c *Chain) Code(ctx context.Context, address common.Address) ([]byte, error) {
	var code hexutil.Bytes
	err := c.RPC(ctx, &code, "eth_getCode", address, "latest")
	return code, err
}

// SetCode replaces the runtime code at an address.
func (c *Chain) SetCode(ctx context.Context, address common.Address, code []byte) error {
	return c.RPC(ctx, nil, "anvil_setCode", address, hexutil.Bytes(code))
}

// Ether converts a decimal literal such as "0.05" to 18-decimal base units. It panics on anything else.
func Ether(literal string) *big.Int {
	value, ok := new(big.Rat).SetString(literal + "e18")
	if !ok || !value.IsInt() {
		panic("devchain: not a whole number of wei: " + literal)
	}
	return value.Num()
}
