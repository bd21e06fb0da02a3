package network

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/abi"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/swap"
	"throne/wasm/swap/bind/poolmanager"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/hook"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/launch"
	"throne/wasm/throne/trades"
)

const (
	dayBlocks   = 864_000
	openingTick = 184_200
	listed      = 20
)

// pool is a ticker with made-up trades, on a synthetic chain behind the public RPC's limits. Its logs are laid out as the real
// contracts' are, which test/parity holds the reader to.
type pool struct {
	testing.TB
	node   *rpcdouble.Synthetic
	proxy  *rpcdouble.Proxy
	client *chain.Client
	file   deployment.File
	random *rand.Rand

	ticker  throne.Ticker
	made    []madeTrade
	storage store.Memory
	// largest is the longest reply so far, in bytes.
	largest int
}

type madeTrade struct {
	trades.Trade
	price uint256.Int
}

func newPool(t testing.TB, cutBps uint16) *pool {
	const launched = 150_000_000
	p := &pool{TB: t, node: rpcdouble.StartSynthetic(t, launched), random: rand.New(rand.NewPCG(1, 2))}
	p.proxy = rpcdouble.Start(t, p.node.URL)
	p.file = deployment.File{PoolManager: common.Address{1}, Hook: common.Address{2}}
	p.client = chain.NewClient(chain.Config{
		ChainID: rpcdouble.SyntheticChainID, URLs: []string{p.proxy.URL}, Transport: p, Timer: &testkit.Timer{Start: time.Unix(1, 0)}, Timeout: time.Minute,
	})
	p.ticker.Head = chain.Head{Number: launched, Time: launched / 10}
	p.ticker.Info = lens.TickerInfo{Ticker: common.Hash{3}, Token: common.Address{4}}
	p.ticker.Token = lens.TokenFacts{Decimals: 18, DecimalsOk: true}
	p.ticker.Reigns = []lens.ReignRow{{Reign: lens.Reign{From: launched / 10}}}
	facts := &p.ticker.Pool
	facts.Exists, facts.ID, facts.CutBps, facts.Key.Currency1 = true, common.Hash{5}, cutBps, p.ticker.Info.Token
	facts.SqrtPriceX96, facts.Liquidity = swap.SqrtPriceAt(openingTick), uint256.Int{1}
	facts.Locked = lens.LockedLiquidity{TickLower: -openingTick, TickUpper: openingTick}
	return p
}

// Post implements chain.Transport.
func (p *pool) Post(ctx context.Context, url string, body []byte) (int, []byte, error) {
	status, reply, err := httprpc.Transport{}.Post(ctx, url, body)
	p.largest = max(p.largest, len(reply))
	return status, reply, err
}

// trade lengthens the chain by some blocks, with count trades at random among them.
func (p *pool) trade(blocks uint64, count int) {
	at := make([]uint64, count)
	for i := range at {
		at[i] = p.ticker.Head.Number + 1 + p.random.Uint64N(blocks)
	}
	slices.Sort(at)
	var logs []chain.Log
	for _, block := range at {
		logs = append(logs, p.swap(block)...)
	}
	head := p.ticker.Head.Number + blocks
	p.ticker.Head = chain.Head{Number: head, Time: head / 10}
	p.node.Add(head, logs...)
}

// swap is one of an exact input, so the fee comes out of what is received.
func (p *pool) swap(block uint64) []chain.Log {
	t, serial := &p.ticker, uint64(len(p.made)+1)
	buy, paid, gross := p.random.IntN(2) == 0, 1e12+p.random.Int64N(1e15), 1e12+p.random.Int64N(1e15)
	fee := uint64(gross) * uint64(t.Pool.CutBps) / 10_000
	t.Pool.SqrtPriceX96 = swap.SqrtPriceAt(openingTick - p.random.Int32N(20_000))

	trade := trades.Trade{Time: block / 10, Buy: buy, TxHash: common.BigToHash(new(big.Int).SetUint64(serial)), Block: block, Index: 3 * serial}
	amounts, currency, total := []int64{gross, -paid}, common.Address{}, &t.EthFees.Accrued
	trade.ETH, trade.Token = uint256.Int{uint64(gross) - fee}, uint256.Int{uint64(paid)}
	if buy {
		amounts, currency, total = []int64{-paid, gross}, t.Info.Token, &t.TokenFees.Accrued
		trade.ETH, trade.Token = trade.Token, trade.ETH
	}
	total.AddUint64(total, fee)
	p.made = append(p.made, madeTrade{trade, t.Pool.SqrtPriceX96})

	zero := abi.Uint64(0)
	logs := []chain.Log{{Block: block, Index: trade.Index, TxHash: trade.TxHash, Log: abi.Log{
		Address: p.file.PoolManager, Topics: []common.Hash{poolmanager.SwapTopic, t.Pool.ID, {}},
		Data: abi.Encode(abi.Int64(amounts[0]), abi.Int64(amounts[1]), abi.Uint(t.Pool.SqrtPriceX96), abi.Uint64(1), zero, zero),
	}}}
	if fee == 0 {
		return logs
	}
	return append(logs, chain.Log{Block: block, Index: trade.Index + 2, TxHash: trade.TxHash, Log: abi.Log{
		Address: p.file.Hook, Topics: []common.Hash{hook.CrownAccruedTopic, t.Info.Ticker},
		Data: abi.Encode(abi.Address(currency), abi.Uint64(fee), abi.Uint(*total), abi.Uint64(trade.Time)),
	}})
}

// visit reads as a page does, from what the last visit stored, and returns how many requests it made.
func (p *pool) visit(period trades.Period, budget int, progress func(*trades.Series)) (s trades.Series, requests int, err error) {
	p.proxy.Reset()
	s = trades.Load(&p.storage, &p.ticker)
	reading := trades.Reading{Client: p.client, File: &p.file, Ticker: &p.ticker, Period: period, Listed: listed, Budget: budget}
	if progress != nil {
		reading.Progress = func() { progress(&s) }
	}
	err = s.Extend(p.Context(), &reading)
	testkit.Check(p, trades.Save(&p.storage, &p.ticker, &s))
	return s, len(p.proxy.Requests()), err
}

func (p *pool) stored() int { return len(testkit.Must(p.storage.Get("market/0"))(p)) }

// wantTrue compares every point that is not missing, and the latest trades, with what was made. It returns how many points are missing.
func (p *pool) wantTrue(s *trades.Series, period trades.Period) (missing int) {
	p.Helper()
	market, chart := launch.MarketOf(&p.ticker.TickerPage), s.Chart(&p.ticker, period)
	price, rest := swap.SqrtPriceAt(openingTick), p.made
	for ; len(rest) > 0 && rest[0].Time < chart.Points[0].Start; rest = rest[1:] {
		price = rest[0].price
	}
	if chart.Priced && chart.Open != market.UnitPrice(price) {
		p.Errorf("period %d opens at %s", period, &chart.Open)
	}
	for i, got := range chart.Points {
		want := trades.Point{Start: got.Start, End: got.End}
		for ; len(rest) > 0 && (rest[0].Time < got.End || i == len(chart.Points)-1); rest = rest[1:] {
			side := map[bool]*uint256.Int{true: &want.Bought, false: &want.Sold}[rest[0].Buy]
			side.Add(side, &rest[0].ETH)
			price, want.Trades = rest[0].price, want.Trades+1
		}
		if want.Price = market.UnitPrice(price); got.Missing {
			missing++
		} else if got != want {
			p.Fatalf("period %d, point %d is %+v, want %+v", period, i, got, want)
		}
	}
	if (missing == 0) != chart.Priced {
		p.Errorf("period %d lacks %d points, and Priced is %t", period, missing, chart.Priced)
	}
	for i, got := range s.Latest {
		if want := p.made[len(p.made)-1-i].Trade; got != want {
			p.Fatalf("trade %d is %+v, want %+v", i, got, want)
		}
	}
	return missing
}

// wantWhole reads a period to its end, and checks it and every shorter one.
func (p *pool) wantWhole(period trades.Period, most int) trades.Series {
	p.Helper()
	s, requests, err := p.visit(period, 200, nil)
	if err != nil || requests > most || len(s.Latest) != min(listed, len(p.made)) {
		p.Fatalf("period %d took %d requests, of at most %d, and listed %d trades: %v", period, requests, most, len(s.Latest), err)
	}
	for shorter := range period + 1 {
		if missing := p.wantTrue(&s, shorter); missing > 0 {
			p.Errorf("period %d lacks %d points", shorter, missing)
		}
	}
	return s
}

// busyPool has 100,000 trades in a month, 5,000 of them in the last day.
func busyPool(t testing.TB) *pool {
	p := newPool(t, 100)
	p.trade(29*dayBlocks, 95_000)
	p.trade(dayBlocks, 5000)
	return p
}
