package income

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// longestPayback is a hundred years, in seconds. Past it, the number says nothing that "never" does not.
const longestPayback = 100 * 365 * 24 * hour

// Payback is how many seconds fees take to add up to cost, rounded up, if they go on as they did when they came to earned
// in that many seconds. ok is false if they never would.
func Payback(cost, earned uint256.Int, seconds uint64) (payback uint64, ok bool) {
	exact, err := amount.MulDivUp(cost, amount.New(seconds), earned)
	if err != nil || exact.GtUint64(longestPayback) {
		return 0, false
	}
	return exact.Uint64(), true
}
