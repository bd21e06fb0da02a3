// Package bench measures the built site in Chromium, beside the same page on React, wagmi and viem.
// Run it with ./build.sh bench; docs/performance.md has the method. A missed target is reported and fails nothing.
package bench

import (
	_ "embed"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
	"github.com/ysmood/gson"

	"throne/internal/testkit"
	"throne/internal/testkit/chromium"
)

const (
	patience = 3 * time.Minute
	// quiet is a pause in which the browser finishes what it does in the background.
	quiet = 300 * time.Millisecond

	liveFigures = `document.querySelector(".feed[data-state=live]")`
	// readyToAct holds once those figures are the program's.
	readyToAct = liveFigures + ` && window.throneDOM?.size()`
)

//go:embed probe.js
var probeScript string

func startChromium(b *testing.B) *rod.Browser {
	browser, stop, err := chromium.Start(b.Context())
	testkit.Check(b, err)
	b.Cleanup(stop)
	testkit.Must(browser.Page(proto.TargetCreateTarget{}))(b) // keeps the profile loaded between visits
	testkit.Check(b, proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny}.Call(browser))
	return browser
}

// tab is one visit, on a phone's screen.
type tab struct {
	b    *testing.B
	page *rod.Page
	// ready is when the page first showed what the visit waited for.
	ready float64
}

// visit opens a URL in a new tab, and waits until a JavaScript expression holds. Each script runs before the page does.
func visit(b *testing.B, browser *rod.Browser, p profile, url, until string, scripts ...string) *tab {
	t := &tab{b: b, page: testkit.Must(browser.Page(proto.TargetCreateTarget{}))(b).Timeout(patience)}
	testkit.Check(b, t.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: 390, Height: 844, DeviceScaleFactor: 1}))
	for _, script := range append(scripts, probeScript, `probe.figures = probe.drawn(() => `+liveFigures+`); probe.ready = probe.drawn(() => `+until+`)`) {
		testkit.Must(t.page.EvalOnNewDocument(script))(b)
	}
	time.Sleep(quiet)
	testkit.Check(b, proto.EmulationSetCPUThrottlingRate{Rate: p.cpuSlowdown}.Call(t.page))
	testkit.Check(b, t.page.Navigate(url))
	t.ready = t.eval(`() => probe.ready`).Num()
	return t
}

// eval runs a JavaScript function and awaits its result.
func (t *tab) eval(function string, args ...any) gson.JSON {
	t.b.Helper()
	return testkit.Must(t.page.Eval(function, args...))(t.b).Value
}

// leave lets a service worker finish installing, then stops it, so that the next visit finds nothing running.
func (t *tab) leave() {
	testkit.Check(t.b, proto.EmulationSetCPUThrottlingRate{Rate: 1}.Call(t.page))
	t.eval(`async () => { if (window.throneBoot) await navigator.serviceWorker.ready }`)
	time.Sleep(quiet)
	testkit.Check(t.b, proto.ServiceWorkerEnable{}.Call(t.page))
	testkit.Check(t.b, proto.ServiceWorkerStopAllWorkers{}.Call(t.page))
	testkit.Check(t.b, t.page.Close())
}
