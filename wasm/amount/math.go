// Package amount holds the arithmetic of money, and the parsing and formatting
// of the amounts and addresses that people type and read.
//
// uint256.Int wraps silently; the functions here fail wherever Solidity would
// revert, and each division says in its name which way it rounds.
package amount

import (
	"errors"

	"github.com/holiman/uint256"
)

// The ways arithmetic can fail.
var (
	ErrOverflow  = errors.New("the amount is too large")
	ErrUnderflow = errors.New("the amount would be negative")
	ErrDivByZero = errors.New("division by zero")
)

const (
	// ETHDecimals is the number of decimal places of one ETH.
	ETHDecimals = 18
	// BasisPoints is the number of basis points in a whole.
	BasisPoints = 10_000
)

// New returns n as an amount.
func New(n uint64) uint256.Int { return uint256.Int{n} }

// Add returns a + b.
func Add(a, b uint256.Int) (uint256.Int, error) {
	if _, overflow := a.AddOverflow(&a, &b); overflow {
		return uint256.Int{}, ErrOverflow
	}
	return a, nil
}

// Sub returns a - b.
func Sub(a, b uint256.Int) (uint256.Int, error) {
	if _, underflow := a.SubOverflow(&a, &b); underflow {
		return uint256.Int{}, ErrUnderflow
	}
	return a, nil
}

// SubOrZero returns a - b, or zero when b is the larger.
func SubOrZero(a, b uint256.Int) uint256.Int {
	if a.Lt(&b) {
		return uint256.Int{}
	}
	return *a.Sub(&a, &b)
}

// Mul returns a * b.
func Mul(a, b uint256.Int) (uint256.Int, error) {
	if _, overflow := a.MulOverflow(&a, &b); overflow {
		return uint256.Int{}, ErrOverflow
	}
	return a, nil
}

// DivDown returns a / d, rounded down.
func DivDown(a, d uint256.Int) (uint256.Int, error) { return MulDivDown(a, New(1), d) }

// DivUp returns a / d, rounded up.
func DivUp(a, d uint256.Int) (uint256.Int, error) { return MulDivUp(a, New(1), d) }

// MulDivDown returns a * b / d, rounded down. As in Uniswap's FullMath the
// product has 512 bits, and only the result must fit in 256.
func MulDivDown(a, b, d uint256.Int) (uint256.Int, error) {
	if d.IsZero() {
		return uint256.Int{}, ErrDivByZero
	}
	var quotient uint256.Int
	if _, overflow := quotient.MulDivOverflow(&a, &b, &d); overflow {
		return uint256.Int{}, ErrOverflow
	}
	return quotient, nil
}

// MulDivUp is MulDivDown, rounded up.
func MulDivUp(a, b, d uint256.Int) (uint256.Int, error) {
	quotient, err := MulDivDown(a, b, d)
	if err != nil || new(uint256.Int).MulMod(&a, &b, &d).IsZero() {
		return quotient, err
	}
	return Add(quotient, New(1))
}

// BpsDown returns bps basis points of a, rounded down.
func BpsDown(a uint256.Int, bps uint64) (uint256.Int, error) {
	return MulDivDown(a, New(bps), New(BasisPoints))
}

// BpsUp returns bps basis points of a, rounded up.
func BpsUp(a uint256.Int, bps uint64) (uint256.Int, error) {
	return MulDivUp(a, New(bps), New(BasisPoints))
}

// Pow10 returns 10 to the power n: one whole token of n decimals.
func Pow10(n uint8) (uint256.Int, error) {
	if n >= maxDigits {
		return uint256.Int{}, ErrOverflow
	}
	var power uint256.Int
	return *power.Exp(uint256.NewInt(10), uint256.NewInt(uint64(n))), nil
}

// Min returns the smaller of a and b.
func Min(a, b uint256.Int) uint256.Int {
	if b.Lt(&a) {
		return b
	}
	return a
}

// Max returns the larger of a and b.
func Max(a, b uint256.Int) uint256.Int {
	if b.Gt(&a) {
		return b
	}
	return a
}

// Scale places part on a scale from 0 to size on which whole is size, rounding
// down and clamping. It turns amounts into drawing units and basis points.
func Scale(part, whole uint256.Int, size uint64) uint64 {
	if whole.IsZero() {
		return 0
	}
	scaled, _ := MulDivDown(Min(part, whole), New(size), whole) // at most size
	return scaled.Uint64()
}
