package swap

import (
	"sort"

	"github.com/holiman/uint256"
)

// MaxTick bounds every pool: its price is 1.0001^tick for a tick from -MaxTick to MaxTick.
const MaxTick = 887272

// ticksPerWord is how many usable ticks share one word of a pool's tick bitmap.
const ticksPerWord = 256

// tickFactors[i] is 1.0001^(-2^i / 2) in Q128.128, rounded as the PoolManager has it. The limbs run
// from least significant.
var tickFactors = [...]uint256.Int{
	{0xaa2d162d1a594001, 0xfffcb933bd6fad37},
	{0x59a46990580e213a, 0xfff97272373d4132},
	{0xef12357cf3c7fdcc, 0xfff2e50f5f656932},
	{0x1c3624eaa0941cd0, 0xffe5caca7e10e4e6},
	{0xc9db58835c926644, 0xffcb9843d60f6159},
	{0x472e6896dfb254c0, 0xff973b41fa98c081},
	{0x43ec78b326b52861, 0xff2ea16466c96a38},
	{0x11c461f1969c3053, 0xfe5dee046a99a2a8},
	{0xdcffc83b479aa3a4, 0xfcbe86c7900a88ae},
	{0x6f2b074cf7815e54, 0xf987a7253ac41317},
	{0x940c7a398e4b70f3, 0xf3392b0822b70005},
	{0x43b29c7fa6e889d9, 0xe7159475a2c29b74},
	{0x845ad8f792aa5825, 0xd097f3bdfd2022b8},
	{0x8a65dc1f90e061e5, 0xa9f746462d870fdf},
	{0x90bb3df62baf32f7, 0x70d869a156d2a1b8},
	{0x81231505542fcfa6, 0x31be135f97d08fd9},
	{0xc677de54f3e99bc9, 0x09aa508b5b7a84e1},
	{0x6699c329225ee604, 0x005d6af8dedb8119},
	{0x1ea926041bedfe98, 0x00002216e584f5fa},
	{0x91f7dc42444e8fa2, 0x00000000048a1703},
}

// SqrtPriceAt returns the Q64.96 square root of the price at a tick within ±MaxTick.
func SqrtPriceAt(tick int32) uint256.Int {
	ratio := uint256.Int{0, 0, 1}
	for bit := range tickFactors {
		if max(tick, -tick)>>bit&1 == 1 {
			ratio.Mul(&ratio, &tickFactors[bit]).Rsh(&ratio, 128)
		}
	}
	if tick > 0 {
		ratio.Div(new(uint256.Int).SetAllOne(), &ratio)
	}
	return divUp(ratio, uint256.Int{1 << 32})
}

// TickAt returns the greatest tick whose price is at most sqrtPrice, or -MaxTick if there is none.
func TickAt(sqrtPrice uint256.Int) int32 {
	steps := sort.Search(2*MaxTick, func(i int) bool {
		next := SqrtPriceAt(int32(i) - MaxTick + 1)
		return next.Gt(&sqrtPrice)
	})
	return int32(steps) - MaxTick
}

// floorDiv divides toward negative infinity, as ticks are grouped. The divisor is positive.
func floorDiv(a, b int32) int32 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}
