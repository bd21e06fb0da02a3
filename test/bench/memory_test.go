package bench

import (
	"fmt"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit/chromium"
)

// BenchmarkMemory leaves a contested ticker open for an hour of its own clock, in which it ticks and polls as usual.
func BenchmarkMemory(b *testing.B) {
	const limit, flat = 64, 1 // MB
	browser := startChromium(b)
	link, file := connect(b, devchain.DemoForTest(b), profile{bitsPerSecond: 1e9})
	tab := visit(b, browser, fast, link.serve(b, staticHost(b, buildThrone(b, file)))+tickerRoute, readyToAct, chromium.DeviceScript)
	var megabytes [4]float64
	for quarter := range megabytes {
		megabytes[quarter] = tab.eval(`async () => {
			for (let second = 0; second < 900; second++) {
				device.dateError -= 1000; // the chain's time stands still, so the date must too
				device.skip(1000);
				await scheduler.yield();
				while (device.inFlight) await new Promise(done => setTimeout(done));
			}
			return throneBoot.go._inst.exports.mem.buffer.byteLength;
		}`).Num() / 1e6
	}
	requests := tab.eval(`() => device.requestTimes.length`).Int()
	if requests < 250 || !tab.eval(`() => !!`+liveFigures).Bool() {
		b.Fatalf("the page did not stay live: it made %d requests", requests)
	}
	report(b, "Wasm memory over an hour", fmt.Sprintf("%.1f MB after a quarter, %.1f MB after %d refreshes", megabytes[0], megabytes[3], requests),
		verdict("at most 64 MB and flat", megabytes[3] <= limit && megabytes[3] <= megabytes[0]+flat))
}
