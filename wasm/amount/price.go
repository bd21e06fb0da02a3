package amount

import (
	"strconv"
	"strings"

	"github.com/holiman/uint256"
)

// PriceDecimals is the precision of a price in ETH. One token of a large supply can be worth less than a wei.
const PriceDecimals = 2 * ETHDecimals

const (
	subscripts = "₀₁₂₃₄₅₆₇₈₉"
	// manyZeros are too many to count at a glance.
	manyZeros = 5
)

// Price writes a price for a glance. Under one it keeps four significant digits, and counts a long run of zeros
// as trading screens do: 0.000000024112 is "0.0₇2411". It rounds toward zero, and Parse reads the figure shown.
func Price(v uint256.Int, decimals uint8) string {
	whole, fraction := splitDecimal(v.Dec(), int(decimals))
	if whole != "0" || v.IsZero() {
		return Short(v, decimals)
	}
	digits := strings.TrimLeft(fraction, "0")
	zeros := fraction[:len(fraction)-len(digits)]
	if len(zeros) >= manyZeros {
		zeros = "0" + strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, strconv.Itoa(len(zeros)))
	}
	return joinDecimal(whole, zeros+head(digits, 4))
}

// SpellZeros writes out the zeros that Price counted, for a parser or a screen reader. Any other text stays as it is.
func SpellZeros(s string) string {
	at := strings.IndexAny(s, subscripts)
	if at < 0 || !strings.HasSuffix(s[:at], ".0") && !strings.HasSuffix(s[:at], ",0") {
		return s
	}
	rest := strings.TrimLeft(s[at:], subscripts)
	count := strings.Map(func(digit rune) rune { return digit - '₀' + '0' }, s[at:len(s)-len(rest)])
	zeros, err := strconv.ParseUint(count, 10, 8)
	if err != nil || zeros == 0 {
		return s
	}
	return s[:at] + strings.Repeat("0", int(zeros)-1) + rest
}
