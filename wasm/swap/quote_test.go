package swap

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

var gold = Asset{Address: common.HexToAddress("0x1111111111111111111111111111111111111111"), Symbol: "GOLD", Decimals: 18}

func wei(decimal string) uint256.Int { return *uint256.MustFromDecimal(decimal) }

func ether(n uint64) uint256.Int {
	return *new(uint256.Int).Mul(uint256.NewInt(n), uint256.NewInt(1e18))
}

// fullRangePool trades one for one, with 1e20 of liquidity and an LP fee of 0.3%.
func fullRangePool() Pool {
	p := Pool{Key: Key{Currency1: gold.Address, Fee: 3000, TickSpacing: 60}, SqrtPrice: q96, Liquidity: ether(100), LPFee: 3000}
	p.SetSolePosition(-887220, 887220, ether(100))
	return p
}

// launchPool holds only tokens, about a billion, below the tick at which they cost a gwei each.
func launchPool(tick int32) Pool {
	p := Pool{Key: Key{Currency1: gold.Address, TickSpacing: 200}, SqrtPrice: SqrtPriceAt(tick), Tick: tick}
	p.SetSolePosition(-887200, launchTick, ether(31_700))
	return p
}

const launchTick = 207200

func mustQuote(t testing.TB, p Pool, o Order, hook Hook) Quote {
	t.Helper()
	q, err := p.Quote(o, hook)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func wantAmount(t *testing.T, what string, got, want uint256.Int) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %s, want %s", what, got.Dec(), want.Dec())
	}
}

// The closed formulas give these outputs for three swaps of 1e18 in a row. The second and third pass
// tick 0, where a bitmap word ends and the pool rounds once more; test/parity has the real one agree.
var knownSwaps = []struct {
	buy                        bool
	byFormula, lostAtEdge, cut uint64
}{
	{true, 987158034397061298, 0, 9871580343970612},
	{false, 1006840997055393523, 3, 10068409970553935},
	{true, 987351396198785714, 2, 9873513961987857},
}

func TestKnownSwapsInOneStep(t *testing.T) {
	price := q96
	for _, swap := range knownSwaps {
		o := Order{ZeroForOne: swap.buy, Amount: ether(1)}
		s := stepToward(price, o.limit(), ether(100), o.Amount, o, 3000)
		wantAmount(t, "output", s.out, uint256.Int{swap.byFormula})
		price = s.price
	}
}

func TestKnownSwapsThroughThePool(t *testing.T) {
	pool := fullRangePool()
	for _, swap := range knownSwaps {
		q := mustQuote(t, pool, Order{ZeroForOne: swap.buy, Amount: ether(1)}, Cut(100))
		wantAmount(t, "paid", q.In, ether(1))
		wantAmount(t, "received", q.Out, uint256.Int{swap.byFormula - swap.lostAtEdge - swap.cut})
		wantAmount(t, "cut", q.HookFee, uint256.Int{swap.cut})
		if q.Partial || q.Estimate || q.HookFeeOnInput {
			t.Errorf("unexpected flags in %+v", q)
		}
		pool = q.After
	}
}

func TestCutOfAnExactOutputIsAddedToTheInput(t *testing.T) {
	o := Order{ZeroForOne: true, ExactOut: true, Amount: ether(1)}
	bare, hooked := mustQuote(t, fullRangePool(), o, nil), mustQuote(t, fullRangePool(), o, Cut(500))
	wantAmount(t, "received", hooked.Out, ether(1))
	wantAmount(t, "cut", hooked.HookFee, uint256.Int{bare.In[0] / 20})
	wantAmount(t, "paid", hooked.In, uint256.Int{bare.In[0] + bare.In[0]/20})
}

func TestSideFee(t *testing.T) {
	key := Key{Currency0: gold.Address, Currency1: common.Address{0x22}}
	fee := SideFee{Currency: key.Currency1, Bps: 100}
	for name, c := range map[string]struct {
		order              Order
		pool               Quote
		asked, fee, trader uint64
	}{
		"buy exact in":          {Order{}, Quote{In: uint256.Int{99_000}}, 99_000, 1000, 100_000},
		"buy exact in, short":   {Order{}, Quote{In: uint256.Int{40_000}, Partial: true}, 99_000, 400, 40_400},
		"buy exact out":         {Order{ExactOut: true}, Quote{In: uint256.Int{399}}, 100_000, 3, 402},
		"sell exact in":         {Order{ZeroForOne: true}, Quote{Out: uint256.Int{99}}, 100_000, 0, 99},
		"sell exact out":        {Order{ZeroForOne: true, ExactOut: true}, Quote{Out: uint256.Int{101_000}}, 101_000, 1000, 100_000},
		"sell exact out, short": {Order{ZeroForOne: true, ExactOut: true}, Quote{Out: uint256.Int{100_500}, Partial: true}, 101_000, 1005, 99_495},
	} {
		t.Run(name, func(t *testing.T) {
			c.order.Amount = uint256.Int{100_000}
			q := fee.Charge(key, c.order, func(o Order) Quote {
				wantAmount(t, "asked of the pool", o.Amount, uint256.Int{c.asked})
				return c.pool
			})
			trader := q.In
			if c.order.ZeroForOne {
				trader = q.Out
			}
			wantAmount(t, "fee", q.HookFee, uint256.Int{c.fee})
			wantAmount(t, "trader's amount", trader, uint256.Int{c.trader})
		})
	}
}

func TestPushingThePriceOutOfRangeChangesNothing(t *testing.T) {
	buy := Order{ZeroForOne: true, Amount: ether(1)}
	fresh, pushed := launchPool(launchTick), launchPool(MaxTick-1)
	want, got := mustQuote(t, fresh, buy, nil), mustQuote(t, pushed, buy, nil)

	wantAmount(t, "spot", pushed.Spot(), SqrtPriceAt(launchTick))
	wantAmount(t, "received", got.Out, want.Out)
	// One ETH doubles what the pool is worth, which halves the average rate.
	if got.ImpactBps != want.ImpactBps || want.ImpactBps < 4950 || want.ImpactBps > 5050 {
		t.Errorf("impact = %d and %d bps, want about 5000", want.ImpactBps, got.ImpactBps)
	}
}

func TestPriceLimitEndsTheSwap(t *testing.T) {
	q := mustQuote(t, fullRangePool(), Order{Amount: ether(50), PriceLimit: SqrtPriceAt(100)}, nil)
	if !q.Partial || q.After.Tick != 100 {
		t.Errorf("partial = %t at tick %d, want a stop at tick 100", q.Partial, q.After.Tick)
	}
}

func TestUnknownLiquidityMakesAnEstimate(t *testing.T) {
	crowded := fullRangePool()
	crowded.SetSolePosition(-887220, 887220, ether(99))
	if !mustQuote(t, crowded, Order{Amount: ether(1)}, nil).Estimate {
		t.Error("a second position went unnoticed")
	}

	pool := fullRangePool()
	pool.Ticks = []Tick{pool.Ticks[0], {Index: 600, Unread: true}, pool.Ticks[1]}
	if mustQuote(t, pool, Order{Amount: ether(1)}, nil).Estimate {
		t.Error("a swap that stops short of the unread tick is exact")
	}
	if !mustQuote(t, pool, Order{Amount: ether(10)}, nil).Estimate {
		t.Error("a swap across the unread tick is not exact")
	}
}

// The amount dwarfs the reserves, so the price ends at liquidity * 2^96 / amount, rounded up.
func TestPriceAfterSurvivesAnOverflowingProduct(t *testing.T) {
	power := func(n uint) uint256.Int { return *new(uint256.Int).Lsh(uint256.NewInt(1), n) }
	wantAmount(t, "price", priceAfter(power(150), power(24), power(120), true, true), power(0))
	wantAmount(t, "price", priceAfter(power(150), power(54), power(120), true, true), power(30))
}

func TestQuoteRefusals(t *testing.T) {
	pool, allFee, closed := fullRangePool(), fullRangePool(), Pool{}
	allFee.LPFee = pips
	for _, c := range []struct {
		pool  *Pool
		order Order
		want  error
	}{
		{&pool, Order{}, errZeroAmount},
		{&pool, Order{Amount: uint256.Int{0, 1 << 63}}, errTooLarge},
		{&pool, Order{ExactOut: true, Amount: ether(100)}, errTooLarge}, // the last wei costs more than 2^127
		{&closed, Order{Amount: ether(1)}, errNoPool},
		{&allFee, Order{Amount: ether(1)}, errAllFee},
	} {
		if _, err := c.pool.Quote(c.order, nil); !errors.Is(err, c.want) {
			t.Errorf("%+v: got %v, want %v", c.order, err, c.want)
		}
	}
}

func TestARoundTripNeverProfits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		paid := uint256.Int{random.Uint64()>>random.IntN(64) | 1}
		bought := mustQuote(t, launchPool(launchTick), Order{ZeroForOne: true, Amount: paid}, nil)
		if back := mustQuote(t, bought.After, Order{Amount: bought.Out}, nil); back.Out.Gt(&paid) {
			t.Fatalf("%s wei came back as %s", paid.Dec(), back.Out.Dec())
		}
	}
}

func BenchmarkQuote(b *testing.B) {
	pool := launchPool(launchTick)
	for b.Loop() {
		mustQuote(b, pool, Order{ZeroForOne: true, Amount: ether(1)}, Cut(100))
	}
}
