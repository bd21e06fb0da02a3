package swap

import "github.com/holiman/uint256"

// The maths of one stretch of constant liquidity. Prices fit 160 bits, and liquidity and amounts
// 128, which Quote checks once; within those bounds only the one marked product can overflow.

// pips is the denominator of LP and protocol fees.
const pips = 1_000_000

var q96 = uint256.Int{0, 1 << 32}

type rounding bool

const (
	down rounding = false
	up   rounding = true
)

func mulDiv(x, y, d uint256.Int, r rounding) (z uint256.Int) {
	z.MulDivOverflow(&x, &y, &d)
	if r == up && !new(uint256.Int).MulMod(&x, &y, &d).IsZero() {
		z.AddUint64(&z, 1)
	}
	return z
}

func divUp(x, d uint256.Int) uint256.Int { return mulDiv(x, uint256.Int{1}, d, up) }

// amountBetween returns how much of currency 0 or 1 the liquidity holds between two prices.
func amountBetween(a, b, liquidity uint256.Int, currency0 bool, r rounding) uint256.Int {
	if a.Gt(&b) {
		a, b = b, a
	}
	var width uint256.Int
	width.Sub(&b, &a)
	if !currency0 {
		return mulDiv(liquidity, width, q96, r)
	}
	liquidity.Lsh(&liquidity, 96)
	return mulDiv(mulDiv(liquidity, width, b, r), uint256.Int{1}, a, r)
}

// priceAfter returns the price once an amount has entered or left the pool, rounded in the pool's
// favour. The amount is less than the stretch can take or give.
func priceAfter(price, liquidity, amount uint256.Int, currency0, entering bool) uint256.Int {
	if !currency0 {
		shift := mulDiv(amount, q96, liquidity, rounding(!entering))
		if entering {
			return *price.Add(&price, &shift)
		}
		return *price.Sub(&price, &shift)
	}

	var scaled, product, divisor uint256.Int
	scaled.Lsh(&liquidity, 96)
	_, overflow := product.MulOverflow(&amount, &price) // can overflow, but only when entering
	if !entering {
		return mulDiv(scaled, price, *divisor.Sub(&scaled, &product), up)
	}
	if _, carry := divisor.AddOverflow(&scaled, &product); overflow || carry {
		divisor.Div(&scaled, &price).Add(&divisor, &amount)
		return divUp(scaled, divisor)
	}
	return mulDiv(scaled, price, divisor, up)
}

// A step is a swap's progress through one stretch. The pool is paid in + fee.
type step struct {
	price, in, fee, out uint256.Int
}

// stepToward swaps up to the remaining amount, stopping at the target price. feePips is below pips.
func stepToward(price, target, liquidity, remaining uint256.Int, o Order, feePips uint64) step {
	kept := uint256.Int{pips - feePips}
	s := step{price: target}

	if o.ExactOut {
		s.out = amountBetween(price, target, liquidity, !o.ZeroForOne, down)
		if remaining.Lt(&s.out) {
			s.out = remaining
			s.price = priceAfter(price, liquidity, remaining, !o.ZeroForOne, false)
		}
		s.in = amountBetween(price, s.price, liquidity, o.ZeroForOne, up)
		s.fee = mulDiv(s.in, uint256.Int{feePips}, kept, up)
		return s
	}

	s.in = amountBetween(price, target, liquidity, o.ZeroForOne, up)
	if usable := mulDiv(remaining, kept, uint256.Int{pips}, down); usable.Lt(&s.in) {
		s.in = usable
		s.price = priceAfter(price, liquidity, usable, o.ZeroForOne, true)
		s.fee.Sub(&remaining, &usable)
	} else {
		s.fee = mulDiv(s.in, uint256.Int{feePips}, kept, up)
	}
	s.out = amountBetween(price, s.price, liquidity, !o.ZeroForOne, down)
	return s
}
