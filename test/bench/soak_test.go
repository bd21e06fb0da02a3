package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

// soakScript tells of each request, and makes Go collect garbage often enough for its lowest counts to be steady.
const soakScript = `{
	const real = fetch;
	window.fetch = (url, options) => {
		const reply = real(url, options);
		if (options?.method === "POST") window.onRequest?.();
		return reply;
	};
	Object.defineProperty(window, "Go", {
		set(Go) { window.RealGo = Go },
		get: () => class extends RealGo { run(instance) { this.env.GOGC = "100"; return super.run(instance) } },
	});
}`

// footprint is what a page holds on to.
type footprint struct {
	// Callbacks and Values are the functions, and all JavaScript values, that Go refers to. Go lets go
	// of them only when it collects garbage, so each is the lowest count over a run of refreshes.
	Callbacks, Values int
	GoMemory          int
	Nodes, Listeners  int
	JSHeap            int
}

func (f footprint) String() string {
	return fmt.Sprintf("%d callbacks, %d values, %d nodes, %d listeners, %.1f MB in Go and %.1f MB in JavaScript",
		f.Callbacks, f.Values, f.Nodes, f.Listeners, float64(f.GoMemory)/1e6, float64(f.JSHeap)/1e6)
}

// refreshRepeatedly presses Refresh again as each request starts.
func (t *tab) refreshRepeatedly(count int) (f footprint) {
	counts := t.eval(`async times => {
		const go = throneBoot.go;
		let callbacks = Infinity, values = Infinity;
		for (let i = 0; i < times; i++) {
			await new Promise(started => { window.onRequest = started; probe.click("Refresh") });
			callbacks = Math.min(callbacks, go._values.filter(v => typeof v === "function").length);
			values = Math.min(values, go._ids.size);
		}
		return [callbacks, values, go._inst.exports.mem.buffer.byteLength];
	}`, count).Arr()
	f.Callbacks, f.Values, f.GoMemory = counts[0].Int(), counts[1].Int(), counts[2].Int()

	time.Sleep(quiet) // the last read ends
	testkit.Check(t.b, proto.HeapProfilerCollectGarbage{}.Call(t.page))
	counters := testkit.Must(proto.MemoryGetDOMCounters{}.Call(t.page))(t.b)
	f.Nodes, f.Listeners = counters.Nodes, counters.JsEventListeners
	f.JSHeap = int(testkit.Must(proto.RuntimeGetHeapUsage{}.Call(t.page))(t.b).UsedSize)
	return f
}

// BenchmarkSoak looks for what a thousand refreshes of a ticker leave behind.
func BenchmarkSoak(b *testing.B) {
	browser, chain := startChromium(b), devchain.DemoForTest(b)
	host := &link{profile: profile{bitsPerSecond: 1e9}}
	tab := visit(b, browser, fast, host.serve(b, staticHost(b, buildThrone(b, chain.Deployment)))+tickerRoute, readyToAct, soakScript)
	early := tab.refreshRepeatedly(200) // by now the heaps have reached their working size
	var late footprint
	for range times(4) {
		late = tab.refreshRepeatedly(200)
	}
	// One leak a refresh would add 800 to a count, and one reply a refresh several megabytes to a heap.
	grown := late.Callbacks > early.Callbacks+4 || late.Values > early.Values+40 || late.Nodes > early.Nodes+40 ||
		late.Listeners > early.Listeners || late.GoMemory > early.GoMemory+2<<20 || late.JSHeap > early.JSHeap+1<<20
	report(b, "Held after 200 refreshes", early.String(), "none")
	report(b, "Held after 1,000 refreshes", late.String(), verdict("no growth", !grown))
}
