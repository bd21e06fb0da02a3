package e2e

import (
	"time"

	"throne/internal/testkit/chromium"
)

const deviceScript = chromium.DeviceScript

// passTime moves the device's clocks on, and returns how many requests that started.
func (b *tab) passTime(d time.Duration) int {
	b.t.Helper()
	return b.eval(`ms => {
		const before = device.requestTimes.length;
		device.skip(ms);
		return device.requestTimes.length - before;
	}`, d.Milliseconds()).Int()
}

// passTimeUntil skips a second at a time, between requests, until a JavaScript condition holds.
func (b *tab) passTimeUntil(what, condition string) {
	b.t.Helper()
	b.waitFor(what, `() => {
		if (`+condition+`) return true;
		if (!device.inFlight) device.skip(1000);
	}`)
}
