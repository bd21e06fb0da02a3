package kit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/store"
)

var errDown = errors.New("the node is down")

// A bench is a feed of a counter on a scripted chain, in a synctest bubble.
type bench struct {
	*App
	live    Live[int]
	tab     tab
	opened  time.Time
	reads   []time.Duration // when each began
	latency time.Duration
	down    bool
}

func onBench(t *testing.T, test func(*testing.T, *bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{opened: time.Now()}
		b.App = NewApp(&b.tab, &store.Memory{})
		b.Deployment.ChainID, b.Chain = 1, chain.NewClient(chain.Config{ChainID: 1})
		test(t, b)
		b.Locked(b.LeavePage)
		pass(time.Hour)
	})
}

// counter reads base plus the number of reads so far, and from a snapshot its block.
func (b *bench) counter(base int) func(context.Context, chain.Reader, common.Address) (int, error) {
	return func(_ context.Context, r chain.Reader, _ common.Address) (int, error) {
		if saved, ok := r.(*chain.Recording); ok {
			return int(saved.Head.Number), nil
		}
		var value int
		var latency time.Duration
		var down bool
		b.Locked(func() {
			b.reads = append(b.reads, time.Since(b.opened))
			value, latency, down = base+len(b.reads), b.latency, b.down
		})
		if time.Sleep(latency); down {
			return 0, errDown
		}
		r.(*chain.Recorder).Head = chain.Head{ChainID: 1, Number: uint64(value), Time: 1000}
		return value, nil
	}
}

func (b *bench) start(name string, base int) {
	b.Locked(func() { b.live.Start(b.App, name, b.counter(base)) })
	synctest.Wait()
}

func (b *bench) refresh() {
	b.Locked(b.Refresh)
	synctest.Wait()
}

// expect compares what a visitor would be shown.
func (b *bench) expect(t *testing.T, want string) {
	t.Helper()
	got := "loading"
	if b.live.Loaded {
		got = fmt.Sprint(b.live.Value, Pick(b.live.Stale(), " stale", " live"))
	}
	if b.live.Err != nil {
		got += ", failed"
	}
	if got != want {
		t.Errorf("after %v it shows %q, want %q", time.Since(b.opened), got, want)
	}
}

func (b *bench) expectReads(t *testing.T, seconds ...time.Duration) {
	t.Helper()
	if !slices.EqualFunc(b.reads, seconds, func(at, second time.Duration) bool { return at == second*time.Second }) {
		t.Errorf("it read at %v, want %d s", b.reads, seconds)
	}
}

func TestAFeedPollsUntilItsPageIsLeft(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.start("", 0)
		pass(15 * time.Second)
		b.refresh()
		pass(13 * time.Second)
		b.expect(t, "4 live")
		b.Locked(b.LeavePage)
		pass(time.Minute)
		b.expectReads(t, 0, 12, 15, 27)
	})
}

func TestAFailingFeedKeepsItsValueBacksOffAndRecovers(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.start("", 0)
		b.down = true
		pass(140 * time.Second)
		b.expect(t, "1 stale, failed")
		b.down = false
		pass(55 * time.Second)
		b.expect(t, "9 live")
		b.down = true
		pass(14 * time.Second)
		b.expectReads(t, 0, 12, 14, 18, 26, 42, 74, 134, 194, 206, 208)
	})
}

func TestAFirstReadThatFailsShowsNoValue(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.down = true
		b.start("", 0)
		b.expect(t, "loading, failed")
	})
}

func TestAHiddenTabReadsNothingAndGoesStale(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.start("", 0)
		b.tab.hidden = true
		pass(staleAfter)
		b.expect(t, "1 live")
		pass(time.Second)
		b.refresh()
		b.expect(t, "1 stale")
		b.tab.hidden = false
		b.refresh()
		b.expect(t, "2 live")
	})
}

func TestAReadThatHangsLeavesTheValueToGoStale(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.start("", 0)
		b.latency = 5 * time.Minute
		pass(staleAfter + time.Second)
		b.expect(t, "1 stale")
	})
}

func TestARefreshDuringAReadIsNotLost(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.latency = 2 * time.Second
		b.start("", 0)
		b.refresh()
		b.refresh()
		pass(5 * time.Second)
		b.expectReads(t, 0, 2)
	})
}

func TestStartDropsTheEarlierQuestionAndSwitchShowsItMeanwhile(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.start("", 100)
		b.latency = 9 * time.Second
		b.refresh()
		b.latency = time.Second
		b.start("", 200)
		b.expect(t, "loading")
		pass(10 * time.Second) // the first question's answer has come in since
		b.expect(t, "203 live")

		b.Locked(func() { b.live.Switch(b.App, "", b.counter(300)) })
		b.expect(t, "203 live")
		pass(time.Second)
		b.expect(t, "304 live")
		if len(b.Feeds()) != 1 {
			t.Errorf("the page has %d feeds", len(b.Feeds()))
		}
	})
}

func TestASnapshotShowsAsStaleUntilTheChainAnswers(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.start("gold", 0)
		b.latency = time.Second
		b.start("gold", 0)
		b.expect(t, "1 stale")
		pass(time.Second)
		b.expect(t, "2 live")
	})
}

func TestSnapshotsThatMustNotShow(t *testing.T) {
	for name, arrange := range map[string]func(*bench){
		"another chain's": func(b *bench) { b.Deployment.ChainID = 2 },
		"a shared origin": func(b *bench) { b.tab.url = "https://gateway.example/ipfs/cid/" },
		"a corrupt one":   func(b *bench) { _ = b.Store.Set(snapshotPrefix+"gold", "{") },
		"an evicted one": func(b *bench) {
			for other := range maxSnapshots {
				b.start(fmt.Sprint(other), 0)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			onBench(t, func(t *testing.T, b *bench) {
				b.start("gold", 0)
				arrange(b)
				b.down = true
				b.start("gold", 0)
				b.expect(t, "loading, failed")
			})
		})
	}
}

func TestWithoutAChainAFeedFailsUnlessPrerendered(t *testing.T) {
	for host, want := range map[Host]error{nil: nil, &tab{}: errNoChain} {
		var live Live[int]
		if live.Start(NewApp(host, &store.Memory{}), "", nil); !errors.Is(live.Err, want) || live.Loaded {
			t.Errorf("with the host %v: %v", host, live.Err)
		}
	}
}
