package swap

import (
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
)

// priceDigits is the precision that a price keeps beyond its currency's smallest unit. One token of
// a large supply can be worth less than a wei.
const priceDigits = 18

// An Asset is a currency as people see it.
type Asset struct {
	Address  common.Address
	Symbol   string
	Decimals uint8
}

// ETH is the native currency.
var ETH = Asset{Symbol: "ETH", Decimals: amount.ETHDecimals}

// IsETH reports whether the asset is the native currency.
func (a Asset) IsETH() bool { return a.Address == common.Address{} }

// Exact writes every digit of an amount, with the symbol.
func (a Asset) Exact(v uint256.Int) string { return amount.Exact(v, a.Decimals) + " " + a.Symbol }

// Short writes an amount for a glance, with the symbol.
func (a Asset) Short(v uint256.Int) string { return amount.Short(v, a.Decimals) + " " + a.Symbol }

// Parse reads an amount of the asset as people type it.
func (a Asset) Parse(s string) (uint256.Int, error) {
	if a.IsETH() {
		return amount.ParseETH(s)
	}
	return amount.Parse(s, a.Decimals, a.Symbol, "$"+a.Symbol)
}

// A Market is a pool as a place to buy and sell Token for Money.
type Market struct {
	Pool         Pool
	Token, Money Asset
	Hook         Hook
	// FeeName labels the hook's fee: "Throne's cut (1%)".
	FeeName string
	// Reasons words the reverts of the market's own tokens and hook. Optional.
	Reasons chain.Reasons
}

// SpotPrice writes the price of one token, such as "0.000000001002 ETH".
func (m *Market) SpotPrice() string { return m.PriceAt(m.Pool.Spot()) }

// PriceAt writes the price of one token at a square-root price, cut to five significant digits.
func (m *Market) PriceAt(sqrtPrice uint256.Int) string {
	const significant = 5
	price := Price(sqrtPrice, m.tokenIsCurrency0(), int(m.Token.Decimals)+priceDigits)
	if digits := price.Dec(); len(digits) > significant {
		price = *uint256.MustFromDecimal(digits[:significant] + strings.Repeat("0", len(digits)-significant))
	}
	return amount.Exact(price, m.Money.Decimals+priceDigits) + " " + m.Money.Symbol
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
