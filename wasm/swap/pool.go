package swap

import (
	"sort"

	"github.com/holiman/uint256"
)

// A Tick is a price at which some position starts or ends.
type Tick struct {
	Index int32
	// Net is the liquidity gained on crossing upward, in two's complement.
	Net uint256.Int
	// Unread means that the tick is known to exist but Net is not known.
	Unread bool
}

// Pool is a pool's state at one block.
type Pool struct {
	Key       Key
	SqrtPrice uint256.Int
	Tick      int32
	// Liquidity is what is active at the current price.
	Liquidity uint256.Int
	LPFee     uint32
	// ProtocolFee packs two rates of 12 bits: zero-for-one below one-for-zero.
	ProtocolFee uint32
	// Ticks are in ascending order.
	Ticks []Tick
	// Surveyed means that Ticks leaves none out. Anyone may add liquidity to a pool, so without it
	// a quote is only an estimate.
	Surveyed bool
}

// SetSolePosition describes the pool as holding one position. If the active liquidity betrays
// another, the pool is left unsurveyed.
func (p *Pool) SetSolePosition(lower, upper int32, liquidity uint256.Int) {
	p.Ticks = []Tick{{Index: lower, Net: liquidity}, {Index: upper, Net: *new(uint256.Int).Neg(&liquidity)}}
	if lower <= p.Tick && p.Tick < upper {
		p.Surveyed = p.Liquidity == liquidity
	} else {
		p.Surveyed = p.Liquidity.IsZero()
	}
}

// Spot returns the square-root price at which trading resumes. Beyond all liquidity the pool's own
// price means nothing, since moving it there is free, so it is clamped to the outermost ticks.
func (p *Pool) Spot() uint256.Int {
	if len(p.Ticks) == 0 || !p.Liquidity.IsZero() {
		return p.SqrtPrice
	}
	if lowest := p.Ticks[0].Index; p.Tick < lowest {
		return SqrtPriceAt(lowest)
	}
	if highest := p.Ticks[len(p.Ticks)-1].Index; p.Tick >= highest {
		return SqrtPriceAt(highest)
	}
	return p.SqrtPrice
}

// nextStop returns where the pool ends its next step: at a tick or, failing that, at the edge of
// the current bitmap word. Every stop rounds, so skipping the empty ones would be off by some wei.
func (p *Pool) nextStop(from int32, falling bool) Tick {
	spacing := p.Key.TickSpacing
	slot := floorDiv(from, spacing)
	above := sort.Search(len(p.Ticks), func(i int) bool { return p.Ticks[i].Index > from })

	if falling {
		edge := floorDiv(slot, ticksPerWord) * ticksPerWord * spacing
		if above > 0 && p.Ticks[above-1].Index >= edge {
			return p.Ticks[above-1]
		}
		return Tick{Index: max(edge, -MaxTick)}
	}
	edge := (floorDiv(slot+1, ticksPerWord)*ticksPerWord + ticksPerWord - 1) * spacing
	if above < len(p.Ticks) && p.Ticks[above].Index <= edge {
		return p.Ticks[above]
	}
	return Tick{Index: min(edge, MaxTick)}
}

// swapFee returns the LP and protocol fees together, in pips. The protocol takes its share first.
func (p *Pool) swapFee(zeroForOne bool) uint64 {
	protocol, lp := uint64(p.ProtocolFee>>12), uint64(p.LPFee)
	if zeroForOne {
		protocol = uint64(p.ProtocolFee & 0xfff)
	}
	return protocol + lp - protocol*lp/pips
}
