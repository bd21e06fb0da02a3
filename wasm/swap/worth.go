package swap

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// UnitPrice is what one whole token costs at a square-root price, with 18 more decimals than Money has.
func (m *Market) UnitPrice(sqrtPrice uint256.Int) uint256.Int {
	return Price(sqrtPrice, m.tokenIsCurrency0(), int(m.Token.Decimals)+priceDigits)
}

// Worth values tokens at the spot price, rounding down. Selling them would bring less. Of the whole supply it is
// the market cap. ok is false if it does not fit 256 bits.
func (m *Market) Worth(tokens uint256.Int) (money uint256.Int, ok bool) {
	overflow := money.SetFromBig(convert(tokens.ToBig(), m.Pool.Spot(), m.tokenIsCurrency0()))
	return money, !overflow
}

// Holds returns what a position between two ticks is made of now, rounding down.
func (m *Market) Holds(lower, upper int32, liquidity uint256.Int) (money, tokens uint256.Int) {
	low, high := SqrtPriceAt(lower), SqrtPriceAt(upper)
	price := amount.Min(amount.Max(m.Pool.SqrtPrice, low), high)
	money, tokens = amountBetween(price, high, liquidity, true, down), amountBetween(low, price, liquidity, false, down)
	if m.tokenIsCurrency0() {
		return tokens, money
	}
	return money, tokens
}
