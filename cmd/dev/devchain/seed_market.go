package devchain

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/swap"
)

// crowd trades for the many strangers of a real market, so that no named account's balances move.
var crowd = common.HexToAddress("0xC0FFEE0000000000000000000000000000C0FFEE")

// seedMarket adds a stand-in for Chainlink's ETH/USD feed, and enough trades of CROWN to fill each of its charts.
func seedMarket(ctx context.Context, c *Chain, history *timeline) error {
	feed, err := c.Deploy(ctx, Operator, "StandInFeed")
	if err != nil {
		return err
	}
	c.Deployment.EthUSDFeed = feed.Address
	if _, err := feed.Send(ctx, Operator, "set", "ETH / USD", big.NewInt(3_120e8), big.NewInt(Hour)); err != nil {
		return err
	}

	market := &bustle{chain: c, random: rand.New(rand.NewPCG(7, 1))}
	history.ago(82*Day, func() error { return market.open(ctx, "CROWN") })
	// The nearer the present, the finer the chart and the closer the trades.
	for _, period := range []struct{ from, to, trades uint64 }{{81 * Day, 7 * Day, 44}, {7 * Day, Day, 36}, {Day, Hour, 56}, {Hour, 60, 10}} {
		interval := (period.from - period.to) / period.trades
		for i := range period.trades {
			history.ago(period.from-i*interval-market.random.Uint64N(interval), func() error { return market.trade(ctx) })
		}
	}
	return nil
}

// A bustle is one ticker's trading by the crowd: waves of buying and selling, with noise.
type bustle struct {
	chain  *Chain
	random *rand.Rand
	pool   swap.Key
	trades int
}

// open buys the crowd enough to sell from, and approves the router once for all its sales.
func (b *bustle) open(ctx context.Context, symbol string) error {
	throne, err := b.chain.Throne(ctx)
	if err != nil {
		return err
	}
	if b.pool, err = throne.poolKey(ctx, symbol); err != nil {
		return err
	}
	if err := b.chain.SetBalance(ctx, crowd, Ether("100")); err != nil {
		return err
	}
	if err := b.chain.Swap(ctx, crowd, b.pool, true, Ether("1.5")); err != nil {
		return err
	}
	return b.chain.approveRouter(ctx, crowd, b.pool.Currency1, Ether("1000000000"))
}

func (b *bustle) trade(ctx context.Context) error {
	b.trades++
	mood := 0.58 + 0.3*math.Sin(float64(b.trades)/5)
	buy, size := b.random.Float64() < mood, 1+b.random.Uint64N(6)*b.random.Uint64N(6)
	// A sale names the ETH that it wants, so that both sides are alike in size at any price.
	order := swap.Order{ZeroForOne: buy, ExactOut: !buy, Amount: uint256.Int{size * 1e16}}
	limit := uint256.Int{}
	if order.ExactOut {
		limit = *uint256.MustFromBig(Ether("1000000000"))
	}
	return b.chain.route(ctx, crowd, swap.RouterSwap{Key: b.pool, Order: order, Limit: limit, Deadline: math.MaxUint64})
}
