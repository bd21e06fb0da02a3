package swap

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/holiman/uint256"
)

func TestSqrtPriceAtTheLimits(t *testing.T) {
	for tick, want := range map[int32]string{
		-MaxTick: "4295128739",
		0:        "79228162514264337593543950336",
		MaxTick:  "1461446703485210103287273052203988822378723970342",
	} {
		if got := SqrtPriceAt(tick); got.Dec() != want {
			t.Errorf("SqrtPriceAt(%d) = %s, want %s", tick, got.Dec(), want)
		}
	}
}

// Each power of two uses one factor of the table alone.
func TestTickFactorsAreRootsOfTheTickRatio(t *testing.T) {
	const precision = 512
	ratio := new(big.Float).SetPrec(precision).SetRat(big.NewRat(10000, 10001))
	factor := ratio.Sqrt(ratio)
	for bit := range tickFactors {
		want, _ := new(big.Float).SetMantExp(factor, 128).Int(nil)
		if off := want.Sub(want, tickFactors[bit].ToBig()); off.CmpAbs(big.NewInt(1)) > 0 {
			t.Errorf("factor %d is off by %s", bit, off)
		}
		factor.Mul(factor, factor)
	}
}

func TestTickAtInvertsSqrtPriceAt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ticks := []int32{-MaxTick + 1, -1, 0, 1, MaxTick}
	for range 500 {
		ticks = append(ticks, random.Int32N(2*MaxTick)-MaxTick+1)
	}
	for _, tick := range ticks {
		price := SqrtPriceAt(tick)
		justBelow := *new(uint256.Int).SubUint64(&price, 1)
		if at, below := TickAt(price), TickAt(justBelow); at != tick || below != tick-1 {
			t.Errorf("around tick %d: got %d and %d", tick, below, at)
		}
	}
}
