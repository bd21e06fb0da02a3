package rules

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// BasisPoint is a ten-thousandth in a Ratio's units.
const BasisPoint = One / 10_000

// Ratio is a relative difference with 18 decimals. Its size is rounded down, so it reaches a threshold
// exactly when the true ratio does.
type Ratio struct {
	Size     uint256.Int
	Negative bool
}

// Change returns (to - from) / from. One too large to hold is the largest ratio.
func Change(from, to uint256.Int) Ratio {
	size, err := amount.MulDivDown(Distance(from, to), amount.New(One), from)
	if err != nil {
		size.SetAllOne()
	}
	return Ratio{size, to.Lt(&from)}
}

// Distance returns the absolute difference.
func Distance(a, b uint256.Int) uint256.Int {
	return amount.SubOrZero(amount.Max(a, b), amount.Min(a, b))
}

// Misread is by how much a balance, taken for a share count, misses it: |1 - 1/m|.
func Misread(multiplier uint256.Int) Ratio {
	return Ratio{Size: Change(multiplier, amount.New(One)).Size}
}

// Premium is by how much a token's price exceeds a share's: m - 1.
func Premium(multiplier uint256.Int) Ratio { return Change(amount.New(One), multiplier) }

// AtLeast reports whether the ratio's size is at least that many basis points.
func (r Ratio) AtLeast(bps uint64) bool { return !r.Size.LtUint64(bps * BasisPoint) }

// Percent writes the ratio in per cent, to the nearest of four places and without trailing zeros.
func (r Ratio) Percent() string { return r.millionths(4) }

// BasisPoints writes the ratio in basis points, likewise to two places.
func (r Ratio) BasisPoints() string { return r.millionths(2) }

func (r Ratio) millionths(places uint8) string {
	var n uint256.Int
	n.Div(&r.Size, uint256.NewInt(One/2e6)).AddUint64(&n, 1).Rsh(&n, 1)
	if r.Negative && !n.IsZero() {
		return "-" + amount.Exact(n, places)
	}
	return amount.Exact(n, places)
}
