package rules

import (
	"strings"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// Dollars writes a dollar figure to the cent, rounded down: "$1,234.50". A smaller amount is "under $0.01".
func Dollars(usd8 uint256.Int) string {
	var cents uint256.Int
	if cents.Div(&usd8, uint256.NewInt(1e6)); cents.IsZero() && !usd8.IsZero() {
		return "under $0.01"
	}
	whole, fraction, _ := strings.Cut(amount.Exact(cents, 2), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	return "$" + whole + "." + (fraction + "00")[:2]
}
