package mandate

import (
	"errors"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"throne/wasm/text"
)

// maxExponent is that of the largest power of ten in a uint256.
const maxExponent = 77

// A formula is arithmetic on inputs, in exact fractions.
type formula struct {
	inputs inputSet
	value  term // nil if there is no formula
}

// A term returns nil after a division by zero.
type term func(inputs map[Input]*big.Rat) *big.Rat

func compile(source string) (formula, error) {
	if utf8.RuneCountInString(source) > maxFormula {
		return formula{}, errors.New("is longer than the limit of " + strconv.Itoa(maxFormula) + " characters")
	}
	p := parser{source: source, rest: source}
	if p.peek() == end {
		return formula{}, nil
	}
	value := p.sum()
	if p.peek() != end {
		p.expected("one of + - * /")
	}
	return formula{p.inputs, value}, p.err
}

// A parser keeps its first error and then sees only the end, so that the grammar reads straight through.
type parser struct {
	source, rest string
	inputs       inputSet
	err          error
}

const end = -1

func (p *parser) peek() rune {
	if p.rest = strings.TrimSpace(p.rest); p.rest == "" || p.err != nil {
		return end
	}
	next, _ := utf8.DecodeRuneInString(p.rest)
	return next
}

func (p *parser) fail(cause string) {
	if p.err == nil {
		p.err = errors.New(cause)
	}
}

func (p *parser) expected(what string) {
	switch {
	case p.rest == "":
		p.fail("ends where " + what + " should follow")
	case p.rest[0] == '^' || strings.Contains(p.source, "**"):
		p.fail("has a power; write 10 to the 18th as 1e18")
	default:
		p.fail(`has "` + text.Safe(p.rest, 12) + `" where ` + what + " should be")
	}
}

func (p *parser) sum() term     { return p.chain("+-", p.product) }
func (p *parser) product() term { return p.chain("*/", p.factor) }

func (p *parser) chain(operators string, operand func() term) term {
	left := operand()
	for operator := p.peek(); strings.ContainsRune(operators, operator); operator = p.peek() {
		p.rest = p.rest[1:]
		left = apply(operator, left, operand())
	}
	return left
}

func (p *parser) factor() term {
	switch next := p.peek(); {
	case next == '-':
		p.rest = p.rest[1:]
		return apply('-', constant(new(big.Rat)), p.factor())
	case next == '(':
		p.rest = p.rest[1:]
		inner := p.sum()
		if p.peek() != ')' {
			p.expected("a closing bracket")
		}
		p.rest = strings.TrimPrefix(p.rest, ")")
		return inner
	case strings.ContainsRune(digits+".", next):
		return p.number()
	case strings.ContainsRune(letters, next):
		return p.input()
	}
	p.expected("a number or an input")
	return nil
}

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// take consumes the longest run of some characters.
func (p *parser) take(characters string) string {
	before := p.rest
	p.rest = strings.TrimLeft(before, characters)
	return before[:len(before)-len(p.rest)]
}

func (p *parser) number() term {
	literal := p.take(digits + ".")
	if mark := p.take("eE"); mark != "" {
		exponent := p.take("+-") + p.take(digits)
		literal += mark + exponent
		if n, err := strconv.Atoi(exponent); err != nil || n < -maxExponent || n > maxExponent {
			p.fail("has " + literal + ", whose exponent must be a whole number up to " + strconv.Itoa(maxExponent))
			return nil
		}
	}
	value, ok := new(big.Rat).SetString(literal)
	if !ok {
		p.fail("has " + literal + ", which is not a number")
	}
	return constant(value)
}

func (p *parser) input() term {
	name := Input(p.take(letters + digits + "_"))
	if !slices.Contains(Inputs, name) {
		p.fail("uses " + string(name) + ", but the inputs are " + join(Inputs))
	}
	p.inputs = append(p.inputs, name)
	return func(inputs map[Input]*big.Rat) *big.Rat { return inputs[name] }
}

func constant(value *big.Rat) term { return func(map[Input]*big.Rat) *big.Rat { return value } }

func apply(operator rune, left, right term) term {
	return func(inputs map[Input]*big.Rat) *big.Rat {
		switch a, b := left(inputs), right(inputs); {
		case a == nil || b == nil || operator == '/' && b.Sign() == 0:
			return nil
		case operator == '+':
			return new(big.Rat).Add(a, b)
		case operator == '-':
			return new(big.Rat).Sub(a, b)
		case operator == '*':
			return times(a, b)
		default:
			return over(a, b)
		}
	}
}

func times(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func over(a, b *big.Rat) *big.Rat  { return new(big.Rat).Quo(a, b) }
