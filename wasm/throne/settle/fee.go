package settle

import (
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// A pool's cut, in basis points.
const (
	DefaultCutBps = 100
	MaxCutBps     = 500
)

// ErrCutTooHigh is the error for a cut that no pool can have.
var ErrCutTooHigh = errors.New("a throne's fee is at most 5%")

// Cut returns what CrownHook takes from a swap, rounded down. filled is the side
// that the trader left open: the output of an exact-input swap, or the input of
// an exact-output one.
func Cut(filled uint256.Int, bps uint64) (uint256.Int, error) {
	if bps > MaxCutBps {
		return uint256.Int{}, ErrCutTooHigh
	}
	return amount.BpsDown(filled, bps)
}

// Earnings returns what a throne earns over days at a daily volume. The hook
// rounds each swap's cut down, so it pays less by under one wei a swap.
func Earnings(dailyVolume uint256.Int, bps, days uint64) (uint256.Int, error) {
	volume, err := amount.Mul(dailyVolume, amount.New(days))
	if err != nil {
		return uint256.Int{}, err
	}
	return Cut(volume, bps)
}
