package swap

import (
	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
)

// Key identifies a pool. Native ETH is the zero address, and so always Currency0.
type Key struct {
	Currency0, Currency1 common.Address
	Fee                  uint32
	TickSpacing          int32
	Hooks                common.Address
}

// ID returns the hash by which the PoolManager and the charting sites know the pool.
func (k Key) ID() common.Hash { return abi.Keccak(abi.Encode(k.encode())) }

func (k Key) encode() abi.Value {
	return abi.Tuple(abi.Address(k.Currency0), abi.Address(k.Currency1),
		abi.Uint64(uint64(k.Fee)), abi.Int64(int64(k.TickSpacing)), abi.Address(k.Hooks))
}
