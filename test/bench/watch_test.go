package bench

import (
	"context"
	"fmt"
	"testing"
	"time"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/throne/watch"
)

// BenchmarkWatch counts what `throne watch --all` asks of the RPC while nothing happens.
func BenchmarkWatch(b *testing.B) {
	size, live := devchain.Crowd{Tickers: 10_000, Reigns: 1, Stakers: 1, Assets: 1}, 1000
	if testing.Short() {
		size.Tickers, live = 100, 10
	}
	node, ctx := devchain.CrowdForTest(b, size), b.Context()
	testkit.Check(b, node.ChallengeCrowd(ctx, live-1)) // THRONE has the other
	proxy, file := rpcdouble.Start(b, node.URL), node.Deployment
	file.RPCURLs = []string{proxy.URL}

	opened := 0
	watcher := watch.Watcher{
		Chain: httprpc.NewClient(file), Deployment: &file, State: watch.NewState(&file), Save: func(*watch.State) error { return nil },
		Deliver: func(_ context.Context, e watch.Event) error {
			if e.Kind == watch.Opened {
				opened++
			}
			return nil
		},
	}
	if err := watcher.CatchUpAll(ctx); err != nil || opened != live {
		b.Fatalf("it reported %d of %d live challenges: %v", opened, live, err)
	}
	var took samples
	most := 0
	for range times(5) {
		proxy.Reset()
		start := time.Now()
		testkit.Check(b, watcher.PollAll(ctx))
		took, most = append(took, float64(time.Since(start).Milliseconds())), max(most, len(proxy.Requests()))
	}
	fmt.Printf("%d tickers and %d live challenges: an idle poll takes %s, and %d requests\n", size.Tickers, live, took, most)
	if most > 2 {
		b.Error("the target is at most 2 requests")
	}
}
