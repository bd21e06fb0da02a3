package parity

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/swap"
	"throne/wasm/swap/bind/permit2"
)

// allowRouter gives the router a standing allowance, so that a swap is one transaction.
func (e *exchange) allowRouter(token devchain.Contract) {
	uniswap := e.chain.Deployment.Swap
	e.invoke(token, devchain.Trader, "approve", uniswap.Permit2, plenty)
	permit := permit2.At(uniswap.Permit2).Approve(token.Address, uniswap.Router, *uint256.MustFromBig(plenty), 1<<47)
	_, err := e.chain.Send(e.t.Context(), devchain.Tx{From: devchain.Trader, To: permit.To, Data: permit.Data})
	testkit.Check(e.t, err)
}

// swapAsQuoted sends the order through the router with no slippage at all, and returns the pool after it.
func (e *exchange) swapAsQuoted(pool *swap.Pool, o swap.Order, q *swap.Quote) swap.Pool {
	e.t.Helper()
	call := swap.RouterSwap{Key: pool.Key, Order: o, Limit: q.Out, Deadline: math.MaxUint64}
	if o.ExactOut {
		call.Limit = q.In
	}
	uniswap := e.chain.Deployment.Swap
	data, value := call.Encode(uniswap.RouterLayout)
	e.wantTrade(pool.Key, o, q, func() devchain.Receipt {
		receipt, err := e.chain.Send(e.t.Context(), devchain.Tx{From: devchain.Trader, To: uniswap.Router, Data: data, Value: value.ToBig()})
		testkit.Check(e.t, err)
		return receipt
	})
	after := e.readPool(pool.Key, pool)
	if after.SqrtPrice != q.After.SqrtPrice || after.Tick != q.After.Tick || after.Liquidity != q.After.Liquidity {
		e.t.Fatalf("%+v left the pool at %+v; quoted %+v", o, after, q.After)
	}
	return after
}

func TestThreeKnownSwapsInTheRealPool(t *testing.T) {
	t.Parallel()
	e := newExchange(t, devchain.ForTest(t))
	token, _ := e.newToken("GOLD", 18)
	e.allowRouter(token)
	key := swap.Key{Currency1: token.Address, Fee: 3000, TickSpacing: 60}
	e.initialize(key, 0)
	e.provider(token.Address)(key, -887220, 887220, devchain.Ether("100"))

	pool := e.surveyPool(key)
	for i, want := range []uint64{987158034397061298, 1006840997055393520, 987351396198785712} {
		o := swap.Order{ZeroForOne: i != 1, Amount: uint256.Int{1e18}}
		q, err := pool.Quote(o, nil)
		testkit.Check(e.t, err)
		if q.Out != (uint256.Int{want}) {
			t.Errorf("swap %d is quoted at %s, want %d", i+1, q.Out.Dec(), want)
		}
		pool = e.swapAsQuoted(&pool, o, &q)
	}
}

// The pool starts at one end of the scale and is swept to the other, and back, in growing swaps.
func TestQuotesEqualTheRealPoolAtExtremePrices(t *testing.T) {
	t.Parallel()
	e := newExchange(t, devchain.ForTest(t))
	token, _ := e.newToken("EDGE", 18)
	e.allowRouter(token)
	testkit.Check(e.t, e.chain.SetBalance(t.Context(), devchain.Trader, plenty))
	key := swap.Key{Currency1: token.Address, Fee: 500, TickSpacing: 200}
	e.initialize(key, 887_000)
	e.provider(token.Address)(key, -887_200, 887_200, big.NewInt(1e17))

	pool := e.surveyPool(key)
	for _, end := range []int32{-swap.MaxTick, swap.MaxTick - 1} {
		for _, bits := range []uint{20, 60, 100, 126} {
			o := swap.Order{ZeroForOne: end < 0, Amount: *new(uint256.Int).Lsh(uint256.NewInt(1), bits)}
			q, err := pool.Quote(o, nil)
			testkit.Check(e.t, err)
			pool = e.swapAsQuoted(&pool, o, &q)
		}
		if pool.Tick != end {
			t.Errorf("the sweep ended at tick %d, not %d", pool.Tick, end)
		}
	}
}

// Each pool has its own fees, spacing and price, and overlapping positions with gaps between them.
func TestQuotesEqualTheRealPool(t *testing.T) {
	t.Parallel()
	e := newExchange(t, devchain.ForTest(t))
	low, _ := e.newToken("A", 18)
	high, _ := e.newToken("B", 6)
	if high.Address.Cmp(low.Address) < 0 {
		low, high = high, low
	}
	e.allowRouter(low)
	e.allowRouter(high)
	testkit.Check(e.t, e.chain.SetBalance(t.Context(), devchain.Trader, plenty))
	provide, manager := e.provider(low.Address, high.Address), e.manager()
	owner := common.Address{} // of the local manager
	testkit.Check(e.t, e.chain.SetBalance(t.Context(), owner, devchain.Ether("1")))
	e.invoke(manager, owner, "setProtocolFeeController", devchain.Operator)

	random := rand.New(rand.NewPCG(4663, 1))
	var swaps, crossings, partials int
	for i := range uint32(8) {
		key := swap.Key{
			Currency0:   []common.Address{swap.ETH.Address, low.Address}[i%2],
			Currency1:   high.Address,
			Fee:         []uint32{0, 3000, 12_500, 400_000}[i/2],
			TickSpacing: []int32{60, 200, 1000}[i%3],
		}
		centre := (random.Int32N(400_000) - 200_000) / key.TickSpacing
		e.initialize(key, centre*key.TickSpacing+random.Int32N(key.TickSpacing))
		if i%3 != 2 {
			e.invoke(manager, devchain.Operator, "setProtocolFee", poolKeyArgument(key), big.NewInt(random.Int64N(1001)<<12|random.Int64N(1001)))
		}
		for range 4 {
			lower := centre - random.Int32N(400) + 50
			liquidity := new(big.Int).Lsh(big.NewInt(random.Int64N(1e18)+1e17), 8)
			provide(key, max(lower, -400)*key.TickSpacing, (max(lower, -400)+random.Int32N(400)+1)*key.TickSpacing, liquidity)
		}

		pool := e.surveyPool(key)
		for range 30 {
			o := swap.Order{ZeroForOne: random.IntN(2) == 0, ExactOut: random.IntN(2) == 0, Amount: uint256.Int{random.Uint64(), random.Uint64()}}
			o.Amount.Rsh(&o.Amount, 40+random.UintN(8)*random.UintN(12))
			q, err := pool.Quote(o, nil)
			if err != nil || q.Out.IsZero() || q.Partial && o.ExactOut {
				continue // the router would refuse it
			}
			if q.Estimate {
				t.Fatalf("a surveyed pool gave an estimate: %+v", pool)
			}
			swaps++
			if q.Partial {
				partials++
			} else if q.After.Liquidity != pool.Liquidity {
				crossings++
			}
			pool = e.swapAsQuoted(&pool, o, &q)
		}
	}
	t.Logf("%d swaps, %d across ticks, %d partial", swaps, crossings, partials)
	if swaps < 100 || crossings < 10 || partials < 10 {
		t.Error("the sample has become too narrow to show much")
	}
}
