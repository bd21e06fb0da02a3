package swap

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
)

// priceDigits is the precision that a price keeps beyond its currency's smallest unit. One token of
// a large supply can be worth less than a wei.
const priceDigits = 18

// A Market is a pool as a place to buy and sell Token for Money.
type Market struct {
	Pool         Pool
	Token, Money Asset
	Hook         Hook
	// FeeName labels the hook's fee: "Throne's fee (1%)".
	FeeName string
	// Reasons words the reverts of the market's own tokens and hook. Optional.
	Reasons chain.Reasons
	// Unvetted says that Token may tax or refuse transfers, which only a rehearsal can tell.
	Unvetted bool
}

// SpotPrice writes the price of one token, such as "0.000000001002 ETH".
func (m *Market) SpotPrice() string { return m.PriceAt(m.Pool.Spot()) }

// ShortPrice is SpotPrice for a glance, such as "0.0₈1002 ETH".
func (m *Market) ShortPrice() string {
	return amount.Price(m.UnitPrice(m.Pool.Spot()), m.Money.Decimals+priceDigits) + " " + m.Money.Symbol
}

// PriceAt writes the price of one token at a square-root price, cut to five significant digits.
func (m *Market) PriceAt(sqrtPrice uint256.Int) string {
	return cutFraction(m.UnitPrice(sqrtPrice), m.Money.Decimals+priceDigits, 5) + " " + m.Money.Symbol
}

func (m *Market) tokenIsCurrency0() bool { return m.Token.Address == m.Pool.Key.Currency0 }

// Sides returns what a buyer or a seller pays and what they get.
func (m *Market) Sides(sell bool) (pay, get Asset) {
	if sell {
		return m.Token, m.Money
	}
	return m.Money, m.Token
}

// fit turns a request into an order, reduced to what the pool can fill. Sending the whole of it
// would push the price to the end of the scale, and tie the slippage limit to an amount never paid.
func (m *Market) fit(r Request) Order {
	o := Order{ZeroForOne: r.Sell == m.tokenIsCurrency0(), ExactOut: r.ExactOut, Amount: r.Amount}
	q, err := m.Pool.Quote(o, m.Hook)
	if err != nil || !q.Partial || q.Estimate || q.Out.IsZero() {
		return o
	}
	if o.Amount = q.In; o.ExactOut {
		o.Amount = q.Out
	}
	return o
}
