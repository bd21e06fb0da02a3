package swap

import (
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// maxAmountBits is the width of a balance change in the PoolManager, less its sign.
const maxAmountBits = 127

var (
	errZeroAmount = errors.New("enter an amount above zero")
	errTooLarge   = errors.New("that is more than a Uniswap pool can swap at once; enter less")
	errNoPool     = errors.New("this pool has not been opened yet; trade once it is")
	errAllFee     = errors.New("this pool's fee takes the whole amount")
)

// An Order asks a pool for a swap.
type Order struct {
	ZeroForOne bool
	// ExactOut makes Amount what the trader receives instead of what they pay.
	ExactOut bool
	Amount   uint256.Int
	// PriceLimit, unless zero, is a square-root price at which to stop. The router sets none.
	PriceLimit uint256.Int
}

// Currencies returns what the order pays and what it receives.
func (o Order) Currencies(k Key) (in, out common.Address) {
	if o.ZeroForOne {
		return k.Currency0, k.Currency1
	}
	return k.Currency1, k.Currency0
}

// A Quote is the outcome of an order.
type Quote struct {
	// In and Out are what the trader pays and receives, all fees included.
	In, Out uint256.Int
	// PoolFee is the part of In that goes to liquidity providers and the protocol.
	PoolFee uint256.Int
	// HookFee is in the input currency if HookFeeOnInput, else in the output currency.
	HookFee        uint256.Int
	HookFeeOnInput bool
	// ImpactBps is how far the pool's average price falls short of its starting one, fees aside.
	ImpactBps uint64
	// Partial means that liquidity ran out, or the price limit was met, before the order was filled.
	Partial bool
	// Estimate means that the swap depends on liquidity that the Pool does not describe.
	Estimate bool
	// After is the pool once the swap is done.
	After Pool
}

// Quote returns what the PoolManager would do with the order. The hook may be nil.
func (p *Pool) Quote(o Order, hook Hook) (Quote, error) {
	switch {
	case o.Amount.IsZero():
		return Quote{}, errZeroAmount
	case o.Amount.BitLen() > maxAmountBits:
		return Quote{}, errTooLarge
	case p.SqrtPrice.IsZero() || p.Key.TickSpacing <= 0:
		return Quote{}, errNoPool
	case p.swapFee(o.ZeroForOne) >= pips:
		return Quote{}, errAllFee
	}

	var q Quote
	if hook == nil {
		q = p.swap(o)
	} else {
		q = hook.Charge(p.Key, o, p.swap)
	}
	if q.In.BitLen() > maxAmountBits || q.Out.BitLen() > maxAmountBits {
		return Quote{}, errTooLarge
	}
	return q, nil
}

// swap runs the order through the pool alone.
func (p *Pool) swap(o Order) Quote {
	q := Quote{After: *p, Estimate: !p.Surveyed}
	now := &q.After
	limit, fee, remaining := o.limit(), p.swapFee(o.ZeroForOne), o.Amount
	var startPrice uint256.Int

	for !remaining.IsZero() && o.movesToward(now.SqrtPrice, limit) {
		stop := now.nextStop(now.Tick, o.ZeroForOne)
		stopPrice := SqrtPriceAt(stop.Index)
		target := stopPrice
		if o.movesToward(limit, target) {
			target = limit
		}
		if startPrice.IsZero() && !now.Liquidity.IsZero() {
			startPrice = now.SqrtPrice
		}

		s := stepToward(now.SqrtPrice, target, now.Liquidity, remaining, o, fee)
		s.in.Add(&s.in, &s.fee)
		q.In.Add(&q.In, &s.in)
		q.Out.Add(&q.Out, &s.out)
		q.PoolFee.Add(&q.PoolFee, &s.fee)
		if o.ExactOut {
			remaining.Sub(&remaining, &s.out)
		} else {
			remaining.Sub(&remaining, &s.in)
		}

		if s.price == stopPrice {
			now.cross(stop, o.ZeroForOne)
			q.Estimate = q.Estimate || stop.Unread
		} else if s.price != now.SqrtPrice {
			now.Tick = TickAt(s.price)
		}
		now.SqrtPrice = s.price
	}

	q.Partial = !remaining.IsZero()
	q.ImpactBps = impactBps(startPrice, *new(uint256.Int).Sub(&q.In, &q.PoolFee), q.Out, o.ZeroForOne)
	return q
}

func (p *Pool) cross(t Tick, falling bool) {
	p.Tick = t.Index
	if falling {
		p.Tick--
		t.Net.Neg(&t.Net)
	}
	// Only an unsurveyed pool can lose more than it has.
	if p.Liquidity.Add(&p.Liquidity, &t.Net).Sign() < 0 {
		p.Liquidity.Clear()
	}
}

// limit returns the order's price limit, by default the furthest that the PoolManager accepts.
func (o Order) limit() uint256.Int {
	if !o.PriceLimit.IsZero() {
		return o.PriceLimit
	}
	if o.ZeroForOne {
		lowest := SqrtPriceAt(-MaxTick)
		return *lowest.AddUint64(&lowest, 1)
	}
	highest := SqrtPriceAt(MaxTick)
	return *highest.SubUint64(&highest, 1)
}

// movesToward reports whether the order pushes a price in the direction of another.
func (o Order) movesToward(price, other uint256.Int) bool {
	if o.ZeroForOne {
		return other.Lt(&price)
	}
	return other.Gt(&price)
}
