// Package bench measures the built site in Chromium, beside the same page on React, wagmi and viem.
// Run it with ./build.sh bench; docs/performance.md has the method. A missed target is reported and fails nothing.
package bench

import (
	_ "embed"
	"os"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
	"github.com/ysmood/gson"

	"throne/cmd/dev/toolchain"
)

const (
	patience = 3 * time.Minute
	// quiet is a pause in which the browser finishes what it does in the background.
	quiet = 500 * time.Millisecond

	liveFigures = `document.querySelector(".feed[data-state=live]")`
)

//go:embed probe.js
var probeScript string

// startChromium uses a profile on disk, as a visitor does: a private window keeps no compiled code.
func startChromium(b *testing.B) *rod.Browser {
	process := launcher.New().Bin(must(toolchain.Chromium(b.Context()))(b)).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").
		Append("disable-features", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"). // pages of its own, loaded beside each tab
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	address := must(process.Launch())(b)
	b.Cleanup(func() {
		process.Kill()
		process.Cleanup()
	})
	browser := rod.New().ControlURL(address).NoDefaultDevice()
	check(b, browser.Connect())
	must(browser.Page(proto.TargetCreateTarget{}))(b) // keeps the profile loaded between visits
	check(b, proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny}.Call(browser))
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
	t := &tab{b: b, page: must(browser.Page(proto.TargetCreateTarget{}))(b).Timeout(patience)}
	check(b, t.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: 390, Height: 844, DeviceScaleFactor: 1}))
	for _, script := range append(scripts, probeScript, `probe.ready = probe.drawn(() => `+until+`)`) {
		must(t.page.EvalOnNewDocument(script))(b)
	}
	time.Sleep(quiet)
	check(b, proto.EmulationSetCPUThrottlingRate{Rate: p.cpuSlowdown}.Call(t.page))
	check(b, t.page.Navigate(url))
	t.ready = t.eval(`() => probe.ready`).Num()
	return t
}

// eval runs a JavaScript function and awaits its result.
func (t *tab) eval(function string, args ...any) gson.JSON {
	t.b.Helper()
	return must(t.page.Eval(function, args...))(t.b).Value
}

// leave lets a service worker finish installing, then stops it, so that the next visit finds nothing running.
func (t *tab) leave() {
	check(t.b, proto.EmulationSetCPUThrottlingRate{Rate: 1}.Call(t.page))
	t.eval(`async () => { if (window.throneBoot) await navigator.serviceWorker.ready }`)
	time.Sleep(quiet)
	check(t.b, proto.ServiceWorkerEnable{}.Call(t.page))
	check(t.b, proto.ServiceWorkerStopAllWorkers{}.Call(t.page))
	check(t.b, t.page.Close())
}

// must ends the benchmark on an error, and returns the value otherwise: must(f())(b).
func must[T any](value T, err error) func(*testing.B) T {
	return func(b *testing.B) T {
		b.Helper()
		check(b, err)
		return value
	}
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
