package swap

import (
	"math/big"

	"github.com/holiman/uint256"
)

// Price returns what 10^digits base units of one currency cost in base units of the other, rounded
// down, at a square-root price. With a token's decimals for digits that is the price of one whole
// token; more digits give more precision. A price past 256 bits saturates.
func Price(sqrtPrice uint256.Int, ofCurrency0 bool, digits int) uint256.Int {
	units := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(digits)), nil)
	price, overflow := uint256.FromBig(convert(units, sqrtPrice, ofCurrency0))
	if overflow {
		price.SetAllOne()
	}
	return *price
}

// convert values an amount of one currency in the other. A squared price needs 320 bits.
func convert(amount *big.Int, sqrtPrice uint256.Int, fromCurrency0 bool) *big.Int {
	value := new(big.Int)
	if sqrtPrice.IsZero() {
		return value
	}
	squared := sqrtPrice.ToBig()
	squared.Mul(squared, squared)
	if fromCurrency0 {
		return value.Rsh(value.Mul(amount, squared), 192)
	}
	return value.Quo(value.Lsh(amount, 192), squared)
}

// impactBps returns by how much out falls short of what in was worth at the starting price. That worth
// keeps 128 bits below the base unit, since what rounding takes from a coarse currency is lost too.
func impactBps(startPrice, in, out uint256.Int, zeroForOne bool) uint64 {
	const fraction = 128
	paid, got := in.ToBig(), out.ToBig()
	ideal := convert(paid.Lsh(paid, fraction), startPrice, zeroForOne)
	shortfall := new(big.Int).Sub(ideal, got.Lsh(got, fraction))
	if shortfall.Sign() <= 0 {
		return 0
	}
	return shortfall.Quo(shortfall.Mul(shortfall, big.NewInt(basisPoints)), ideal).Uint64()
}
