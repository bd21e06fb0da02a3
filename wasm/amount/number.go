package amount

import (
	"errors"
	"strconv"
	"strings"

	"github.com/holiman/uint256"
)

// These errors complete a sentence that starts with the quoted input.
var (
	errNotNumber = errors.New("is not a number: write digits with one decimal mark, such as 0.5")
	errBound     = errors.New("is a bound, not an amount: write the exact figure")
	errNegative  = errors.New("is negative")
	errGrouping  = errors.New("has its digits grouped unevenly: write it without grouping, such as 1234.5")
	errLastMark  = errors.New("ends in a stray mark: remove it")
	errUnit      = errors.New("has a unit that does not belong here: convert the amount, and write it in digits")
	errTooLarge  = errors.New("is too large")
)

// number is digits * 10^exponent.
type number struct {
	digits   string
	exponent int
	proves   Mark // the decimal mark that its spelling proves, if any
}

// readNumber reads a folded number that has no unit.
func (p *parser) readNumber(s string) (number, error) {
	if strings.HasPrefix(s, "<") {
		return number{}, errBound
	}
	if strings.HasPrefix(s, "-") {
		return number{}, errNegative
	}
	mantissa, exponent, scientific := cutExponent(strings.TrimPrefix(s, "+"))
	if err := checkCharacters(mantissa); err != nil {
		return number{}, err
	}
	mark, proven := decimalMark(mantissa)
	if !proven && !scientific && mark != AnyMark {
		if mark = p.settle(mantissa, mark); mark == AnyMark {
			return number{}, ambiguity(mantissa)
		}
	}
	whole, fraction := mantissa, ""
	if at := strings.LastIndexByte(mantissa, byte(mark)); at >= 0 {
		whole, fraction = mantissa[:at], mantissa[at+1:]
	}
	whole, wholeOK := ungroupWhole(whole, mark)
	fraction, fractionOK := ungroupFraction(fraction)
	switch {
	case !wholeOK || !fractionOK:
		return number{}, errGrouping
	case fraction == "" && strings.Contains(mantissa, ".") && strings.Contains(mantissa, ","):
		return number{}, errLastMark // "2.500," may be 2.5 at the end of a clause
	}
	n := number{digits: whole + fraction, exponent: exponent - len(fraction)}
	if proven {
		n.proves = mark
	}
	return n, nil
}

func cutExponent(s string) (mantissa string, exponent int, found bool) {
	if at := strings.LastIndexAny(s, "eE"); at > 0 {
		if exponent, err := strconv.ParseInt(s[at+1:], 10, 16); err == nil {
			return s[:at], int(exponent), true
		}
	}
	return s, 0, false
}

func checkCharacters(mantissa string) error {
	foreign := strings.Trim(mantissa, "0123456789.,' _")
	switch {
	case !strings.ContainsAny(mantissa, "0123456789"):
		return errNotNumber
	case foreign == "":
		return nil
	case !strings.ContainsAny(foreign, "0123456789+-/*()eE") && (strings.HasSuffix(mantissa, foreign) || strings.HasPrefix(mantissa, foreign)),
		strings.HasSuffix(mantissa, " "+foreign):
		return errUnit
	}
	return errNotNumber
}

// decimalMark finds the mark that s uses, and whether s can be read no other way.
func decimalMark(s string) (mark Mark, proven bool) {
	at := strings.LastIndexAny(s, ".,")
	if at < 0 {
		return AnyMark, false
	}
	mark = Mark(s[at])
	before, after := s[:at], s[at+1:]
	if strings.IndexByte(before, s[at]) >= 0 { // a repeated mark is grouping
		return mark.other(), true
	}
	couldGroup := len(after) == 3 && len(before) >= 1 && len(before) <= 3 && before[0] != '0' && allDigits(before+after)
	return mark, !couldGroup
}

// settle returns the decimal mark of a number such as 1,234 or 1.234, or AnyMark if that is in doubt.
func (p *parser) settle(s string, written Mark) Mark {
	thousands := p.plentiful && strings.HasSuffix(s, "000") // three decimals would say nothing
	switch {
	case written == p.Mark, p.Grouped:
		return p.Mark
	case p.Mark != AnyMark:
		return AnyMark
	case written == Comma && thousands, written == Point && !thousands: // as Exact writes it
		return Point
	}
	return AnyMark
}

func ambiguity(s string) error {
	whole, rest := s[:len(s)-len(",234")], s[len(s)-len("234"):]
	fraction := joinDecimal(whole, rest)
	if fraction == s {
		fraction += "0" // a fourth decimal cannot be grouping
	}
	return errors.New("is ambiguous: write " + whole + rest + " or " + fraction)
}

// ungroupWhole removes grouping by threes, or the Indian kind (12,34,567).
func ungroupWhole(s string, decimal Mark) (string, bool) {
	at := strings.IndexAny(s, ".,' _")
	if at < 0 {
		return s, true
	}
	groups := strings.Split(s, s[at:at+1])
	first, middle, last := groups[0], groups[1:len(groups)-1], groups[len(groups)-1]
	size := 3
	if len(middle) > 0 && len(middle[0]) == 2 && s[at] == ',' {
		size = 2
	}
	ok := Mark(s[at]) != decimal && first != "" && first[0] != '0' && len(first) <= size && len(last) == 3
	for _, group := range middle {
		ok = ok && len(group) == size
	}
	digits := strings.Join(groups, "")
	return digits, ok && allDigits(digits)
}

// ungroupFraction removes the spaces of "0.000 001".
func ungroupFraction(s string) (string, bool) {
	groups := strings.Split(s, " ")
	ok := len(groups) == 1 || len(groups[len(groups)-1]) <= 3
	for _, group := range groups[:len(groups)-1] {
		ok = ok && len(group) == 3
	}
	digits := strings.Join(groups, "")
	return digits, ok && allDigits(digits)
}

// scaled returns the number in units of 10^-decimals, if that is a whole number.
func (n number) scaled(decimals uint8) (uint256.Int, error) {
	trimmed := strings.TrimRight(n.digits, "0")
	zeros := n.exponent + int(decimals) + len(n.digits) - len(trimmed)
	significant := strings.TrimLeft(trimmed, "0")
	var v uint256.Int
	switch {
	case significant == "":
		return v, nil
	case zeros < 0 && decimals == 0:
		return v, errors.New("must be a whole number")
	case zeros < 0:
		return v, errors.New("has more than " + strconv.Itoa(int(decimals)) + " decimal places")
	case len(significant)+zeros > maxDigits || v.SetFromDecimal(significant+strings.Repeat("0", zeros)) != nil:
		return uint256.Int{}, errTooLarge
	}
	return v, nil
}

func allDigits(s string) bool { return strings.Trim(s, "0123456789") == "" }
