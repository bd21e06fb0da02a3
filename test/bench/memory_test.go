package bench

import (
	"fmt"
	"testing"

	"throne/cmd/dev/devchain"
)

// hurriedClock lets a second pass at once, and waits for the request that this may start.
const hurriedClock = `{
	const real = {now: performance.now.bind(performance), setTimeout, clearTimeout, fetch};
	const timers = new Map();
	let skipped = 0, answered;
	performance.now = () => real.now() + skipped;
	window.setTimeout = (work, delay) => {
		const id = real.setTimeout.call(window, () => (timers.delete(id), work()), delay);
		timers.set(id, work);
		return id;
	};
	window.clearTimeout = id => (timers.delete(id), real.clearTimeout.call(window, id));
	window.fetch = (url, options) => {
		if (options?.signal) {
			clock.requests++;
			answered = new Promise(done => options.signal.addEventListener("abort", done)); // as Go does after a reply
		}
		return real.fetch.call(window, url, options);
	};
	window.clock = {
		requests: 0,
		async tick() {
			skipped += 1000;
			for (const [id, work] of [...timers]) if (timers.has(id)) clearTimeout(id), work();
			await answered;
			await scheduler.yield();
		},
	};
}`

// BenchmarkMemory leaves a contested ticker open for an hour of its own clock, in which it ticks and polls as usual.
func BenchmarkMemory(b *testing.B) {
	const limit, flat = 64, 1 // MB
	browser := startChromium(b)
	link, file := connect(b, devchain.DemoForTest(b), profile{bitsPerSecond: 1e9})
	tab := visit(b, browser, fast, link.serve(b, staticHost(b, buildThrone(b, file)))+tickerRoute, readyToAct, hurriedClock)
	var megabytes [4]float64
	for quarter := range megabytes {
		megabytes[quarter] = tab.eval(`async () => {
			for (let second = 0; second < 900; second++) await clock.tick();
			return throneBoot.go._inst.exports.mem.buffer.byteLength;
		}`).Num() / 1e6
	}
	requests := tab.eval(`() => clock.requests`).Int()
	if requests < 250 || !tab.eval(`() => !!`+liveFigures).Bool() {
		b.Fatalf("the page did not stay live: it made %d requests", requests)
	}
	report(b, "Wasm memory over an hour", fmt.Sprintf("%.1f MB after a quarter, %.1f MB after %d refreshes", megabytes[0], megabytes[3], requests),
		verdict("at most 64 MB and flat", megabytes[3] <= limit && megabytes[3] <= megabytes[0]+flat))
}
