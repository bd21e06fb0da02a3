package e2e

import (
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"throne/internal/testkit"
)

// footprint is what a page holds on to.
type footprint struct {
	// Callbacks and Values are the functions, and all JavaScript values, that Go refers to. Go lets go
	// of them only when it collects garbage, so each is the lowest count over a run of refreshes.
	Callbacks, Values int
	GoMemory          int
	Nodes, Listeners  int
	JSHeap            int
}

// refreshRepeatedly presses Refresh again as each request starts, so every read but the last has ended when it returns.
func (b *tab) refreshRepeatedly(times int) (f footprint) {
	b.t.Helper()
	counts := b.eval(`async times => {
		const go = throneBoot.go, refresh = button(".feed", "Refresh");
		let callbacks = Infinity, values = Infinity;
		for (let i = 0; i < times; i++) {
			await new Promise(started => { device.onRequest = started; refresh.click() });
			callbacks = Math.min(callbacks, go._values.filter(v => typeof v === "function").length);
			values = Math.min(values, go._ids.size);
		}
		device.requestTimes = [];
		return [callbacks, values, go._inst.exports.mem.buffer.byteLength];
	}`, times).Arr()
	f.Callbacks, f.Values, f.GoMemory = counts[0].Int(), counts[1].Int(), counts[2].Int()

	read := b.site.mine()
	b.click("Refresh")
	b.see(read)
	testkit.Check(b.t, proto.HeapProfilerCollectGarbage{}.Call(b.page))
	counters := testkit.Must(proto.MemoryGetDOMCounters{}.Call(b.page))(b.t)
	f.Nodes, f.Listeners = counters.Nodes, counters.JsEventListeners
	f.JSHeap = int(testkit.Must(proto.RuntimeGetHeapUsage{}.Call(b.page))(b.t).UsedSize)
	return f
}

func TestAThousandRefreshesLeakNothing(t *testing.T) {
	// The site collects garbage too seldom for the lowest counts to be steady.
	tab := demoSite(t).open("#/t/CROWN", deviceScript, beforeProgram(`this.env.GOGC = "100"`))
	tab.see("Read at block")
	early := tab.refreshRepeatedly(200) // by now the heaps have reached their working size
	var late footprint
	for range 4 {
		late = tab.refreshRepeatedly(200)
	}
	t.Logf("after 200 refreshes %+v\nafter 1,000 %+v", early, late)
	// One leak a refresh would add 800 to a count, and one reply a refresh several megabytes to a heap.
	if late.Callbacks > early.Callbacks+4 || late.Values > early.Values+40 || late.Nodes > early.Nodes+40 ||
		late.Listeners > early.Listeners || late.GoMemory > early.GoMemory+2<<20 || late.JSHeap > early.JSHeap+1<<20 {
		t.Error("the page has grown")
	}
}
