package network

import (
	"encoding/json"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/chain"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/trades"
)

// oldestAsked is the first block of any log query since the last visit began.
func (p *pool) oldestAsked() uint64 {
	oldest := p.ticker.Head.Number + 1
	for _, request := range p.proxy.Requests() {
		for _, call := range request.Calls {
			var span struct{ FromBlock hexutil.Uint64 }
			if call.Method == "eth_getLogs" {
				testkit.Check(p, json.Unmarshal(call.Params[0], &span))
				oldest = min(oldest, uint64(span.FromBlock))
			}
		}
	}
	return oldest
}

func TestABusyPoolsDayFillsNewestFirstAndIsNotReadTwice(t *testing.T) {
	t.Parallel()
	p := busyPool(t)
	var missing []int
	s, requests, err := p.visit(trades.Day, 6, func(soFar *trades.Series) {
		missing = append(missing, p.wantTrue(soFar, trades.Day))
		if points := soFar.Chart(&p.ticker, trades.Day).Points; points[len(points)-1].Missing || len(soFar.Latest) != listed {
			t.Error("the newest part did not come first")
		}
	})
	if err != nil || requests > 6 || missing[0] == 0 || missing[len(missing)-1] != 0 || p.stored() > 128<<10 {
		t.Fatalf("%d requests left %v points missing and stored %d bytes: %v", requests, missing, p.stored(), err)
	}
	if week := s.Chart(&p.ticker, trades.Week); p.wantTrue(&s, trades.Week) == 0 || week.Counted || s.Has(&p.ticker, trades.Week, listed) {
		t.Error("a week that has not been read passes for whole")
	}

	next := p.ticker.Head.Number + 1
	if p.trade(600, 0); !s.Confirm(&p.ticker) {
		t.Error("a snapshot without a new trade needs a request")
	}
	if p.trade(36_000, 200); s.Confirm(&p.ticker) || !s.Chart(&p.ticker, trades.Hour).Points[30].Missing {
		t.Error("an hour that has not been read passes for quiet")
	}
	if p.wantWhole(trades.Day, 1); p.oldestAsked() != next {
		t.Errorf("the second visit read from block %d, not %d", p.oldestAsked(), next)
	}

	p.trade(5*dayBlocks, 10_000)
	if s, _, err = p.visit(trades.Day, 1, nil); err != nil || p.wantTrue(&s, trades.Hour) > 0 {
		t.Errorf("after days away, the first request did not bring the last hour: %v", err)
	}
}

func TestQuietPoolsAreReadBackToTheirLaunch(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		history func(*pool)
		most    int
	}{
		"never traded":  {func(p *pool) { p.trade(3000, 0) }, 2},
		"just launched": {func(p *pool) { p.trade(1200, 7) }, 1},
		"a few a week":  {func(p *pool) { p.trade(60*dayBlocks, 30) }, 12},
		"gone silent":   {func(p *pool) { p.trade(dayBlocks, 40); p.trade(20*dayBlocks, 0) }, 10},
		"over a year":   {func(p *pool) { p.trade(400*dayBlocks, 1500) }, 40},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPool(t, 100)
			c.history(p)
			if s := p.wantWhole(trades.All, c.most); !s.Whole || s.Estimated || len(s.Chart(&p.ticker, trades.All).Points) > 97 {
				t.Errorf("whole %t, estimated %t", s.Whole, s.Estimated)
			}
		})
	}
}

func TestDethroningsAreMarkedWhereTheyHappened(t *testing.T) {
	t.Parallel()
	p := newPool(t, 100)
	p.trade(30*dayBlocks, 50)
	now := p.ticker.Head.Time
	for i, ago := range []uint64{20 * 86_400, 3 * 3600} {
		p.ticker.Reigns = slices.Insert(p.ticker.Reigns, 0, lens.ReignRow{Index: uint64(i + 1), Reign: lens.Reign{From: now - ago}})
	}
	s := trades.New(&p.ticker)
	for period, want := range map[trades.Period][]uint64{trades.Hour: nil, trades.Day: {3}, trades.All: {2, 3}} {
		var got []uint64
		for _, point := range s.Chart(&p.ticker, period).Points {
			if point.Reign != 0 {
				if got = append(got, point.Reign); point.Dethroned != p.ticker.Reigns[3-point.Reign].Reign.From || point.Dethroned-point.Start >= point.End-point.Start {
					t.Errorf("reign %d is marked at %d", point.Reign, point.Start)
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("period %d marks the reigns %v", period, got)
		}
	}
}

func TestAPoolWithoutAFeeIsDatedFromBlocks(t *testing.T) {
	t.Parallel()
	p := newPool(t, 0)
	p.trade(2*dayBlocks, 300)
	s, _, err := p.visit(trades.Day, 6, nil)
	testkit.Check(t, err)
	for i, got := range s.Latest {
		if want := p.made[len(p.made)-1-i].Trade; got != want {
			t.Fatalf("trade %d is %+v, want %+v", i, got, want)
		}
	}
	// At ten blocks a second an estimate is a second out at most, which no trade of this seed is near enough a step's edge for.
	if p.wantTrue(&s, trades.Day) > 0 || !s.Estimated || len(s.Latest) != listed {
		t.Errorf("estimated %t, with %d trades listed", s.Estimated, len(s.Latest))
	}
}

func TestTheMarketOutlivesAFaultyRPC(t *testing.T) {
	t.Parallel()
	start := func(t *testing.T) *pool {
		p := newPool(t, 100)
		p.trade(3*dayBlocks, 200)
		return p
	}
	for after := range 3 {
		t.Run("one reply wrongly empty", func(t *testing.T) {
			p := start(t)
			p.proxy.FailNext(append(make([]rpcdouble.Fault, after), rpcdouble.EmptyLogs)...)
			p.wantWhole(trades.All, 6)
			p.trade(5000, 3)
			p.proxy.FailNext(rpcdouble.EmptyLogs)
			p.wantWhole(trades.All, 6)
		})
	}
	t.Run("every reply empty", func(t *testing.T) {
		p := start(t)
		p.proxy.Fail(rpcdouble.EmptyLogs)
		if s, _, err := p.visit(trades.All, 40, nil); !errors.Is(err, chain.ErrMissing) || s.Whole {
			t.Errorf("whole %t, with the error %v", s.Whole, err)
		}
		p.proxy.Heal()
		p.wantWhole(trades.All, 10)
	})
	t.Run("wide queries time out", func(t *testing.T) {
		p, limits := start(t), rpcdouble.PublicLimits
		limits.SlowLogSpan = 300_000
		p.proxy.SetLimits(limits)
		p.wantWhole(trades.Day, 14)
	})
	t.Run("a reorg", func(t *testing.T) {
		p := start(t)
		before, made := p.ticker, len(p.made)
		p.trade(500, 5)
		p.wantWhole(trades.Day, 3)
		p.node.Undo(before.Head.Number + 1)
		p.ticker, p.made = before, p.made[:made]
		p.trade(900, 2)
		p.wantWhole(trades.Day, 4)
	})
}

// BenchmarkMarketOf100000Trades reports counts. Its times are mostly the stand-in RPC's.
func BenchmarkMarketOf100000Trades(b *testing.B) {
	liveHeap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools of buffers
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, c := range []struct {
		name   string
		period trades.Period
	}{{"day", trades.Day}, {"week", trades.Week}, {"all", trades.All}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				p := busyPool(b)
				base, held := liveHeap(), 0.0
				s, requests, err := p.visit(c.period, 200, func(*trades.Series) { held = max(held, liveHeap()-base) })
				if err != nil || p.wantTrue(&s, c.period) > 0 {
					b.Fatalf("the chart is not whole: %v", err)
				}
				p.trade(36_000, 200)
				_, again, err := p.visit(c.period, 200, nil)
				testkit.Check(b, err)
				b.ReportMetric(float64(requests), "requests")
				b.ReportMetric(float64(again), "requests-an-hour-later")
				b.ReportMetric(float64(p.largest)/1e6, "MB-largest-reply")
				b.ReportMetric(held/1e3, "kB-held")
				b.ReportMetric(float64(p.stored())/1e3, "kB-stored")
			}
		})
	}
}
