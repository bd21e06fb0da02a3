package e2e

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"throne/internal/testkit"
)

// Viewport widths.
const (
	narrow  = 320
	phone   = 390
	desktop = 1280
)

// tab is a browser tab with storage of its own. Its test fails if it makes a request beyond loopback,
// throws, breaks the content security policy or panics.
type tab struct {
	t    *testing.T
	site *site
	page *rod.Page

	mu       sync.Mutex
	requests []*proto.NetworkRequest
	faults   []string
}

// open opens a route at desktop width, and waits for the Go program. Each script runs before every page load.
func (s *site) open(route string, scripts ...string) *tab {
	s.t.Helper()
	tab := s.newTab(scripts...)
	tab.load(s.url + route)
	tab.waitBoot()
	return tab
}

// newTab returns a blank tab, for tests that prepare it before the first load.
func (s *site) newTab(scripts ...string) *tab {
	t := s.t
	t.Helper()
	profile := testkit.Must(sharedBrowser.Incognito())(t)
	b := &tab{t: t, site: s, page: testkit.Must(profile.Page(proto.TargetCreateTarget{}))(t)}
	watching, stop := context.WithCancel(context.Background())
	go b.page.Context(watching).EachEvent(b.onRequest, b.onException, b.onConsole, b.onLog)()
	t.Cleanup(func() {
		if t.Failed() {
			b.describe()
		}
		stop()
		_ = profile.Close()
		for _, fault := range b.takeFaults() {
			t.Error("the browser reported: " + fault)
		}
	})
	b.resize(desktop)
	for _, script := range scripts {
		testkit.Must(b.page.EvalOnNewDocument(script))(t)
	}
	return b
}

func (b *tab) fault(message string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.faults = append(b.faults, message)
}

// takeFaults returns and forgives the faults so far, for tests that cause one on purpose.
func (b *tab) takeFaults() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	faults := b.faults
	b.faults = nil
	return faults
}

func (b *tab) onRequest(e *proto.NetworkRequestWillBeSent) {
	u, err := url.Parse(e.Request.URL)
	if err != nil || !slices.Contains([]string{"data", "blob", "file"}, u.Scheme) &&
		!slices.Contains([]string{"127.0.0.1", "localhost"}, u.Hostname()) {
		b.fault("a request beyond loopback: " + e.Request.URL)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.requests = append(b.requests, e.Request)
}

func (b *tab) onException(e *proto.RuntimeExceptionThrown) {
	message := e.ExceptionDetails.Text
	if thrown := e.ExceptionDetails.Exception; thrown != nil {
		message += " " + thrown.Description
	}
	b.fault(message)
}

// onConsole treats any output as a fault: the program prints nothing unless it panics.
func (b *tab) onConsole(e *proto.RuntimeConsoleAPICalled) {
	for _, arg := range e.Args {
		b.fault(arg.Value.String())
	}
}

func (b *tab) onLog(e *proto.LogEntryAdded) {
	if strings.Contains(e.Entry.Text, "Content Security Policy") {
		b.fault(e.Entry.Text)
	}
}

// requestsSoFar lists what the tab has asked for, with that method.
func (b *tab) requestsSoFar(method string) []*proto.NetworkRequest {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.requests), func(r *proto.NetworkRequest) bool { return r.Method != method })
}

func (b *tab) load(address string) {
	b.t.Helper()
	testkit.Check(b.t, b.page.Navigate(address))
}

func (b *tab) waitBoot() {
	b.t.Helper()
	b.waitFor("the program to start", `() => !window.reloading && window.throneDOM?.size() > 0`)
}

func (b *tab) reload() {
	b.t.Helper()
	b.eval(`() => { window.reloading = true }`)
	testkit.Check(b.t, proto.PageReload{}.Call(b.page))
	b.waitBoot()
}

// visit follows a route, as a link does. One that belongs to the other program reloads the page, which cuts the script short.
func (b *tab) visit(route string) {
	b.t.Helper()
	defer b.waitBoot()
	_, _ = b.try(`route => new Promise(done => {
		if (location.hash === route) return done();
		addEventListener("hashchange", () => setTimeout(done), {once: true});
		location.hash = route;
	})`, route)
}

func (b *tab) resize(width int) {
	b.t.Helper()
	testkit.Check(b.t, b.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: width, Height: 844, DeviceScaleFactor: 1}))
}

// setScheme selects the "light" or the "dark" look.
func (b *tab) setScheme(scheme string) {
	b.t.Helper()
	features := []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	testkit.Check(b.t, proto.EmulationSetEmulatedMedia{Features: features}.Call(b.page))
}

// screenshot keeps NAME-WIDTH.png for each width, if THRONE_SCREENSHOTS is set.
func (b *tab) screenshot(name string) {
	b.t.Helper()
	dir := os.Getenv("THRONE_SCREENSHOTS")
	if dir == "" {
		return
	}
	testkit.Check(b.t, os.MkdirAll(dir, 0o755))
	width := b.eval(`() => innerWidth`).Int()
	for _, size := range []int{narrow, phone, desktop} {
		b.resize(size)
		var shot proto.PageCaptureScreenshot // of the viewport, while a dialog covers it
		if height := b.eval(`() => document.querySelector("dialog[open]") ? 0 : document.body.scrollHeight`).Num(); height > 0 {
			shot.CaptureBeyondViewport, shot.Clip = true, &proto.PageViewport{Width: float64(size), Height: height, Scale: 1}
		}
		testkit.Check(b.t, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%d.png", name, size)), testkit.Must(b.page.Screenshot(false, &shot))(b.t), 0o644))
	}
	b.resize(width)
}

func (b *tab) describe() {
	if text, err := b.page.Timeout(patience).Eval(`() => location.hash + "\n" + document.body.innerText`); err == nil {
		b.t.Logf("the page read:\n%.6000s", text.Value.Str())
	}
}
