package stencil

import (
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/text"
)

// A Formula is worked out twice: by public/stencil.js on a reply, from its Code, and here on a sample.
// Its value is a *big.Int, a string or a bool, or nil if it needs an item that a list does not have.
type Formula struct {
	// Code is a constant, or the name of an operation and its arguments.
	Code  any
	value func(at scene) any
}

// scene is a sample and, inside a list, one of its rows.
type scene struct {
	*Sample
	row int
}

// Holds reports whether a condition is true of a sample.
func (f Formula) Holds(s *Sample) bool { return f.value(scene{Sample: s}) == true }

func constant(code, value any) Formula { return Formula{code, func(scene) any { return value }} }

// Number is a constant.
func Number(n uint64) Formula {
	value := new(big.Int).SetUint64(n)
	return constant([]any{"number", value.String()}, value)
}

// Text is a constant.
func Text(s string) Formula { return constant(s, s) }

// Now is chain time, which goes on after the reply.
var Now = Formula{[]any{"now"}, func(at scene) any { return new(big.Int).SetUint64(at.Head.Time + at.Elapsed) }}

func operation[T any](name string, apply func(args []T) any, args ...Formula) Formula {
	code := []any{name}
	for _, arg := range args {
		code = append(code, arg.Code)
	}
	return Formula{code, func(at scene) any {
		values := make([]T, len(args))
		for i, arg := range args {
			value := arg.value(at)
			if value == nil {
				return nil
			}
			values[i] = value.(T)
		}
		return apply(values)
	}}
}

// If is yes where the condition is true, and no where it is false or nil.
func If(condition, yes, no Formula) Formula {
	return Formula{[]any{"if", condition.Code, yes.Code, no.Code}, func(at scene) any {
		if condition.value(at) == true {
			return yes.value(at)
		}
		return no.value(at)
	}}
}

var yes, no = constant(true, true), constant(false, false)

// Not negates a condition.
func Not(condition Formula) Formula { return If(condition, no, yes) }

// All holds if each condition does.
func All(first Formula, rest ...Formula) Formula {
	if len(rest) == 0 {
		return first
	}
	return If(first, All(rest[0], rest[1:]...), no)
}

// Any holds if one of two conditions does.
func Any(a, b Formula) Formula { return If(a, yes, If(b, yes, no)) }

// Less compares two numbers.
func Less(a, b Formula) Formula {
	return operation("less", func(n []*big.Int) any { return n[0].Cmp(n[1]) < 0 }, a, b)
}

// Equal compares two numbers or two texts.
func Equal(a, b Formula) Formula {
	return operation("equal", func(v []any) any {
		if n, isNumber := v[0].(*big.Int); isNumber {
			return n.Cmp(v[1].(*big.Int)) == 0
		}
		return v[0] == v[1]
	}, a, b)
}

// Add is a + b.
func Add(a, b Formula) Formula {
	return operation("add", func(n []*big.Int) any { return new(big.Int).Add(n[0], n[1]) }, a, b)
}

// Sub is a − b, or zero if b is the greater.
func Sub(a, b Formula) Formula {
	return operation("sub", func(n []*big.Int) any {
		if n[0].Cmp(n[1]) < 0 {
			return new(big.Int)
		}
		return new(big.Int).Sub(n[0], n[1])
	}, a, b)
}

// MulDiv is a × b ÷ c, rounded down. It is nil if c is zero, or if the result does not fit a word.
func MulDiv(a, b, c Formula) Formula {
	return operation("mulDiv", func(n []*big.Int) any {
		if n[2].Sign() == 0 {
			return nil
		}
		result := new(big.Int).Mul(n[0], n[1])
		if result.Quo(result, n[2]).BitLen() > 256 {
			return nil
		}
		return result
	}, a, b, c)
}

// Pow is a to the power b.
func Pow(a, b Formula) Formula {
	return operation("pow", func(n []*big.Int) any { return new(big.Int).Exp(n[0], n[1], nil) }, a, b)
}

func join(parts ...Formula) Formula {
	if len(parts) == 1 {
		return parts[0]
	}
	return operation("join", func(texts []string) any { return strings.Join(texts, "") }, parts...)
}

func amountFormat(name string, format func(uint256.Int, uint8) string) func(value, decimals Formula) Formula {
	return func(value, decimals Formula) Formula {
		return operation(name, func(n []*big.Int) any { return format(*uint256.MustFromBig(n[0]), uint8(n[1].Uint64())) }, value, decimals)
	}
}

func numberFormat(name string, format func(*big.Int) string) func(Formula) Formula {
	return func(value Formula) Formula {
		return operation(name, func(n []*big.Int) any { return format(n[0]) }, value)
	}
}

// The site's formats, each under its name in public/stencil.js.
var (
	Short = amountFormat("short", amount.Short)
	Exact = amountFormat("exact", amount.Exact)
	Price = amountFormat("price", amount.Price)

	count        = numberFormat("count", func(n *big.Int) string { return strings.TrimSuffix(amount.Grouped(n.String()), ".00") })
	date         = numberFormat("date", func(n *big.Int) string { return text.Date(n.Uint64()) })
	dateTime     = numberFormat("dateTime", func(n *big.Int) string { return text.DateTime(n.Uint64()) })
	Duration     = numberFormat("duration", func(n *big.Int) string { return text.Duration(n.Uint64()) })
	hash         = numberFormat("hash", func(n *big.Int) string { return common.BigToHash(n).Hex() })
	address      = numberFormat("address", func(n *big.Int) string { return common.BigToAddress(n).Hex() })
	shortAddress = numberFormat("shortAddress", func(n *big.Int) string { return amount.ShortAddress(common.BigToAddress(n)) })
)
