package swap

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// basisPoints is the denominator of hook fees, slippage and price impact.
const basisPoints = 10_000

// A Hook is the fee rule of a pool's hook.
type Hook interface {
	// Charge returns the trader's side of an order, given what the bare pool does with one.
	Charge(k Key, o Order, pool func(Order) Quote) Quote
}

// Cut takes this many basis points of the unspecified currency: the output of an exact-input swap,
// the input of an exact-output one.
type Cut uint16

// Charge implements [Hook].
func (c Cut) Charge(_ Key, o Order, pool func(Order) Quote) Quote {
	q := pool(o)
	q.chargeShare(uint16(c), o.ExactOut)
	return q
}

// SideFee takes Bps basis points of one currency, whichever way it moves. When the trader names the
// amount of that currency and the pool fills it, the fee is a share of that amount; otherwise it is
// a share of what the pool moved.
type SideFee struct {
	Currency common.Address
	Bps      uint16
}

// Charge implements [Hook].
func (f SideFee) Charge(k Key, o Order, pool func(Order) Quote) Quote {
	in, _ := o.Currencies(k)
	onInput := in == f.Currency
	if onInput == o.ExactOut {
		return Cut(f.Bps).Charge(k, o, pool)
	}

	fee := share(o.Amount, uint64(f.Bps), down)
	if onInput {
		o.Amount.Sub(&o.Amount, &fee)
	} else {
		o.Amount.Add(&o.Amount, &fee)
	}
	q := pool(o)
	if q.Partial {
		q.chargeShare(f.Bps, onInput)
	} else {
		q.charge(fee, onInput)
	}
	return q
}

func share(amount uint256.Int, bps uint64, r rounding) uint256.Int {
	return mulDiv(amount, uint256.Int{bps}, uint256.Int{basisPoints}, r)
}

func (q *Quote) chargeShare(bps uint16, onInput bool) {
	moved := q.Out
	if onInput {
		moved = q.In
	}
	q.charge(share(moved, uint64(bps), down), onInput)
}

func (q *Quote) charge(fee uint256.Int, onInput bool) {
	q.HookFee, q.HookFeeOnInput = fee, onInput
	if onInput {
		q.In.Add(&q.In, &fee)
	} else {
		q.Out.Sub(&q.Out, &fee)
	}
}
