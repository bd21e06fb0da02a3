package abi

import "github.com/holiman/uint256"

// Int256 is a signed integer wider than 64 bits. It is a type of its own so that a negative price
// cannot be mistaken for an enormous amount.
type Int256 struct {
	// Bits is the value in two's complement.
	Bits uint256.Int
}

// NewInt256 widens v.
func NewInt256(v int64) Int256 {
	sign := uint64(v >> 63)
	return Int256{uint256.Int{uint64(v), sign, sign, sign}}
}

// Sign returns -1, 0 or 1.
func (v Int256) Sign() int { return v.Bits.Sign() }

// Abs returns the magnitude.
func (v Int256) Abs() uint256.Int { return *v.Bits.Abs(&v.Bits) }

func (v Int256) String() string {
	magnitude := v.Abs()
	if v.Sign() < 0 {
		return "-" + magnitude.Dec()
	}
	return magnitude.Dec()
}
