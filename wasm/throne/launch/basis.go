package launch

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/swap"
)

// convertedDigits is how many significant digits a converted price keeps: far finer than the pool's steps.
const convertedDigits = 8

// OtherBasis returns the form with the same opening priced the other way: one token instead of all, or back.
// A price that cannot be converted is blanked, since its number would mean something else.
func (f *OpeningForm) OtherBasis(token swap.Asset) OpeningForm {
	other := OpeningForm{Amount: f.Amount, PriceOfAll: !f.PriceOfAll}
	all, errAll := token.Parse(f.Amount)
	one, errOne := amount.Pow10(token.Decimals)
	price, errPrice := amount.Parse(f.Price, amount.ETHDecimals+priceDigits, swap.ETH.Symbol)
	if errAll != nil || errOne != nil || errPrice != nil {
		return other
	}
	from, to := one, all
	if f.PriceOfAll {
		from, to = all, one
	}
	if price, err := amount.MulDivDown(price, to, from); err == nil && !price.IsZero() {
		other.Price = amount.Exact(significant(price), amount.ETHDecimals+priceDigits)
	}
	return other
}

func significant(v uint256.Int) uint256.Int {
	step, _ := amount.Pow10(uint8(max(len(v.Dec())-convertedDigits, 0))) // below v, so it fits
	return *v.Sub(&v, new(uint256.Int).Mod(&v, &step))
}
