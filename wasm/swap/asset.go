package swap

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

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

// Digits writes an amount in few enough digits to fit a phone's field, in a form that Parse reads.
func (a Asset) Digits(v uint256.Int) string { return cutFraction(v, a.Decimals, 8) }

// Readable writes an amount to compare and decide on: Digits, in groups, with the symbol.
func (a Asset) Readable(v uint256.Int) string { return amount.Grouped(a.Digits(v)) + " " + a.Symbol }

// cutFraction writes an amount without the decimal places that follow its first significant digits.
func cutFraction(v uint256.Int, decimals uint8, significant int) string {
	digits := v.Dec()
	dropped := min(max(len(digits)-significant, 0), int(decimals))
	return amount.Exact(*uint256.MustFromDecimal(digits[:len(digits)-dropped]), decimals-uint8(dropped))
}

// Parse reads an amount of the asset as people type it.
func (a Asset) Parse(s string) (uint256.Int, error) {
	if a.IsETH() {
		return amount.ParseETH(s)
	}
	return amount.Parse(s, a.Decimals, a.Symbol, "$"+a.Symbol)
}
