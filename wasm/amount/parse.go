package amount

import (
	"errors"
	"strconv"
	"strings"

	"github.com/holiman/uint256"

	"throne/wasm/text"
)

const (
	maxDigits = 78  // of the largest uint256
	maxInput  = 400 // bytes; Exact writes at most 257
)

// ErrEmpty is the error for an amount or an address that was left blank.
var ErrEmpty = errors.New("nothing was entered")

// Mark is a decimal mark.
type Mark byte

// The decimal marks. With AnyMark the number itself must show which it uses.
const (
	AnyMark Mark = 0
	Point   Mark = '.'
	Comma   Mark = ','
)

// Parse reads an amount of a token as people type and paste it, and returns it
// in the token's smallest unit. It accepts padding, a decimal point or comma,
// unambiguous grouping, scientific notation, and one of the given symbols before
// or after the number. It never rounds, and refuses an ambiguous form such as 1,234.
func Parse(s string, decimals uint8, symbols ...string) (uint256.Int, error) {
	units := make([]unit, len(symbols))
	for i, symbol := range symbols {
		units[i] = unit{symbol, decimals}
	}
	return parse(s, decimals, units, AnyMark)
}

// ParseETH is Parse for ETH. It also understands the units gwei and wei.
func ParseETH(s string) (uint256.Int, error) { return AnyMark.ParseETH(s) }

// ParseETH is the package's ParseETH for a document known to use the mark m,
// which settles 1,234.
func (m Mark) ParseETH(s string) (uint256.Int, error) { return parse(s, ETHDecimals, etherUnits, m) }

// MarkOf returns the decimal mark that the ETH amount s proves its writer uses:
// Comma for "0,5" and "1.234.567", AnyMark for "12", "1,234" and "1.234".
func MarkOf(s string) Mark {
	if len(s) > maxInput {
		return AnyMark
	}
	bare, _ := cutUnit(text.Fold(s), ETHDecimals, etherUnits)
	n, err := readNumber(bare, AnyMark)
	if err != nil {
		return AnyMark
	}
	return n.proves
}

// ParsePercent reads a percentage, "1.25" or "1,25 %", as basis points.
func ParsePercent(s string) (uint64, error) {
	bps, err := parse(s, 2, []unit{{"%", 2}, {"bps", 0}, {"bp", 0}}, AnyMark)
	if err == nil && !bps.IsUint64() {
		return 0, errors.New(quote(s) + " is too large")
	}
	return bps.Uint64(), err
}

type unit struct {
	name     string
	decimals uint8
}

var etherUnits = []unit{{"ETH", 18}, {"ether", 18}, {"Ξ", 18}, {"gwei", 9}, {"wei", 0}}

func parse(s string, decimals uint8, units []unit, mark Mark) (uint256.Int, error) {
	if len(s) > maxInput {
		return uint256.Int{}, errors.New("the amount is too long: the limit is " + strconv.Itoa(maxInput) + " characters")
	}
	typed := text.Fold(s)
	if typed == "" {
		return uint256.Int{}, ErrEmpty
	}
	bare, decimals := cutUnit(typed, decimals, units)
	n, err := readNumber(bare, mark)
	var v uint256.Int
	if err == nil {
		v, err = n.scaled(decimals)
	}
	if err != nil {
		return uint256.Int{}, errors.New(quote(typed) + " " + err.Error())
	}
	return v, nil
}

// cutUnit removes a unit from either end of s and returns that unit's decimals.
func cutUnit(s string, decimals uint8, units []unit) (string, uint8) {
	for _, u := range units {
		before, after := u.name, u.name
		if strings.ContainsAny(u.name, "0123456789.,'+-") {
			// Such a symbol could pass for part of the number, so it must stand apart.
			before, after = u.name+" ", " "+u.name
		}
		if rest := len(s) - len(after); rest > 0 && strings.EqualFold(s[rest:], after) {
			return strings.TrimSpace(s[:rest]), u.decimals
		}
		if len(s) > len(before) && strings.EqualFold(s[:len(before)], before) {
			return strings.TrimSpace(s[len(before):]), u.decimals
		}
	}
	return s, decimals
}

func quote(s string) string { return `"` + text.Safe(s, 48) + `"` }
