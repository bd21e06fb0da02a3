package amount

import (
	"errors"
	"strconv"
	"strings"

	"github.com/holiman/uint256"
)

// Exact writes every digit of v, without grouping or trailing zeros: "1234.5".
// Parse reads the result back to v.
func Exact(v uint256.Int, decimals uint8) string {
	return joinDecimal(splitDecimal(v.Dec(), int(decimals)))
}

// ExactETH is Exact for wei, with the unit: "0.062 ETH".
func ExactETH(wei uint256.Int) string { return Exact(wei, ETHDecimals) + " ETH" }

// SpokenETH is ExactETH for a sentence. An amount that is one wei above a round
// one, as the least winning stake often is, reads "0.1 ETH + 1 wei".
func SpokenETH(wei uint256.Int) string {
	const gwei = 1_000_000_000
	if new(uint256.Int).Mod(&wei, uint256.NewInt(gwei)).Uint64() != 1 {
		return ExactETH(wei)
	}
	if round := SubOrZero(wei, New(1)); !round.IsZero() {
		return ExactETH(round) + " + 1 wei"
	}
	return "1 wei"
}

// Short writes v for a glance: "0.001234", "12.3456", "1,234.56", "1.23M".
// It rounds toward zero, a non-zero amount never shows as "0", and Parse reads the figure shown.
func Short(v uint256.Int, decimals uint8) string {
	whole, fraction := splitDecimal(v.Dec(), int(decimals))
	switch {
	case v.IsZero():
		return "0"
	case len(whole) > 15:
		return joinDecimal(whole[:1], whole[1:3]) + "e" + strconv.Itoa(len(whole)-1)
	case len(whole) > 6:
		thousands := (len(whole) - 1) / 3
		lead := len(whole) - 3*thousands
		return joinDecimal(whole[:lead], whole[lead:lead+2]) + "MBT"[thousands-2:thousands-1]
	case len(whole) > 3:
		return Grouped(joinDecimal(whole, head(fraction, 2)))
	case whole != "0":
		return joinDecimal(whole, head(fraction, 4))
	}
	const leastShown = "0.00000001"
	const places = len(leastShown) - len("0.")
	zeros := len(fraction) - len(strings.TrimLeft(fraction, "0"))
	if zeros >= places {
		return "<" + leastShown
	}
	return joinDecimal(whole, head(fraction, min(zeros+4, places)))
}

// Grouped puts commas between the thousands of what Exact wrote. A lone comma is a decimal mark
// to half the world, and Parse would ask about it, so 1234 becomes "1,234.00".
func Grouped(exact string) string {
	whole, _, hasFraction := strings.Cut(exact, ".")
	if !hasFraction && len(whole) > 3 && len(whole) <= 6 {
		exact += ".00"
	}
	for at := len(whole) - 3; at > 0; at -= 3 {
		exact = exact[:at] + "," + exact[at:]
	}
	return exact
}

// ShortETH is Short for wei, with the unit.
func ShortETH(wei uint256.Int) string { return Short(wei, ETHDecimals) + " ETH" }

// Percent writes basis points as a percentage: 125 is "1.25%".
func Percent(bps uint64) string { return Exact(New(bps), 2) + "%" }

// JSON is an amount that JSON carries as a decimal string, since a JSON number
// loses precision in most readers. Convert with JSON(v) and uint256.Int(j).
type JSON uint256.Int

// MarshalText implements encoding.TextMarshaler.
func (j JSON) MarshalText() ([]byte, error) { return []byte((*uint256.Int)(&j).Dec()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (j *JSON) UnmarshalText(digits []byte) error {
	var v uint256.Int
	if len(digits) == 0 || !allDigits(string(digits)) || v.SetFromDecimal(string(digits)) != nil {
		return errors.New(quote(string(digits)) + " is not a decimal integer of at most 256 bits")
	}
	*j = JSON(v)
	return nil
}

func splitDecimal(digits string, decimals int) (whole, fraction string) {
	if len(digits) <= decimals {
		return "0", strings.Repeat("0", decimals-len(digits)) + digits
	}
	return digits[:len(digits)-decimals], digits[len(digits)-decimals:]
}

func joinDecimal(whole, fraction string) string {
	if fraction = strings.TrimRight(fraction, "0"); fraction == "" {
		return whole
	}
	return whole + "." + fraction
}

func head(s string, n int) string { return s[:min(n, len(s))] }
