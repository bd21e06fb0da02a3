package amount

import (
	"errors"
	"slices"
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

// Notation is what is known of how a document writes numbers. It settles 1,234 and 1.234.
type Notation struct {
	Mark Mark
	// Grouped means that the other mark has been seen between thousands.
	Grouped bool
}

// Parse reads an amount of a token as people type and paste it, and returns it
// in the token's smallest unit. It accepts padding, a decimal point or comma,
// unambiguous grouping, scientific notation, 500k, 1.5M or 0.0₇2, and one of the
// given symbols before or after the number. It never rounds, and refuses an ambiguous
// form such as 1,234.
func Parse(s string, decimals uint8, symbols ...string) (uint256.Int, error) {
	return Notation{}.Parse(s, decimals, symbols...)
}

// Parse is the package's Parse for a document in this notation.
func (n Notation) Parse(s string, decimals uint8, symbols ...string) (uint256.Int, error) {
	p := parser{Notation: n, decimals: decimals, plentiful: !slices.Contains(symbols, "ETH")}
	for _, symbol := range symbols {
		p.units = append(p.units, unit{symbol, decimals})
	}
	return p.parse(s)
}

// ParseETH is Parse for ETH. It also understands the units gwei and wei, and
// the "0.1 ETH + 1 wei" that SpokenETH writes.
func ParseETH(s string) (uint256.Int, error) { return Notation{}.ParseETH(s) }

// ParseETH is the package's ParseETH for a document known to use the mark m.
func (m Mark) ParseETH(s string) (uint256.Int, error) { return Notation{Mark: m}.ParseETH(s) }

// ParseETH is the package's ParseETH for a document in this notation.
func (n Notation) ParseETH(s string) (uint256.Int, error) {
	p := parser{Notation: n, decimals: ETHDecimals, units: etherUnits}
	first, extra, isSum := cutExtraWei(s)
	v, err := p.parse(first)
	if err != nil || !isSum {
		return v, err
	}
	more, err := p.parse(extra)
	if err != nil {
		return more, err
	}
	if v, err = Add(v, more); err != nil {
		return v, errors.New(quote(s) + " " + errTooLarge.Error())
	}
	return v, nil
}

// cutExtraWei splits "0.1 ETH + 1 wei". Both parts need their unit, so that 1e+3 wei stays whole.
func cutExtraWei(s string) (first, extra string, found bool) {
	if len(s) > maxInput || !strings.Contains(s, "+") {
		return s, "", false
	}
	first, extra, _ = strings.Cut(text.Fold(s), "+")
	first = strings.TrimSpace(first)
	if bare, _ := cutUnit(first, etherUnits); bare == first || !strings.HasSuffix(strings.ToLower(extra), "wei") {
		return s, "", false
	}
	return first, extra, true
}

// MarkOf returns the decimal mark that the ETH amount s proves its writer uses:
// Comma for "0,5" and "1.234.567", AnyMark for "12", "1,234" and "1.234".
func MarkOf(s string) Mark { return NotationOf(s).Mark }

// NotationOf returns what the ETH amount s proves of its writer's notation.
func NotationOf(s string) Notation {
	if len(s) > maxInput {
		return Notation{}
	}
	first, _, _ := cutExtraWei(s)
	bare, _ := cutUnit(text.Fold(first), etherUnits)
	n, err := (&parser{}).readNumber(bare)
	if err != nil || n.proves == AnyMark {
		return Notation{}
	}
	return Notation{n.proves, strings.IndexByte(bare, byte(n.proves.other())) >= 0}
}

func (m Mark) other() Mark { return Point + Comma - m }

// ParsePercent reads a percentage, "1.25" or "1,25 %", as basis points.
func ParsePercent(s string) (uint64, error) {
	p := parser{decimals: 2, units: []unit{{"%", 2}, {"bps", 0}, {"bp", 0}}}
	bps, err := p.parse(s)
	if err == nil && !bps.IsUint64() {
		return 0, errors.New(quote(s) + " is too large")
	}
	return bps.Uint64(), err
}

// A parser reads amounts of one thing.
type parser struct {
	Notation
	decimals uint8 // of a number without a unit
	units    []unit
	// plentiful is for a token, which people count in thousands: there 100,000 and 5m are large
	// amounts, whereas of ETH they may be a spreadsheet's 100 and five thousandths.
	plentiful bool
}

func (p *parser) parse(s string) (uint256.Int, error) {
	if len(s) > maxInput {
		return uint256.Int{}, errors.New("the amount is too long: the limit is " + strconv.Itoa(maxInput) + " characters")
	}
	typed := text.Fold(s)
	if typed == "" {
		return uint256.Int{}, ErrEmpty
	}
	v, err := p.read(SpellZeros(typed))
	if err != nil {
		return uint256.Int{}, errors.New(quote(typed) + " " + err.Error())
	}
	return v, nil
}

func (p *parser) read(typed string) (uint256.Int, error) {
	decimals := p.decimals
	bare, u := cutUnit(typed, p.units)
	if u != nil {
		decimals = u.decimals
	}
	bare, zeros, err := p.cutMultiplier(typed, bare, u)
	if err != nil {
		return uint256.Int{}, err
	}
	n, err := p.readNumber(bare)
	if err != nil {
		return uint256.Int{}, err
	}
	n.exponent += zeros
	return n.scaled(decimals)
}

func quote(s string) string { return `"` + text.Safe(s, 48) + `"` }
