// Package pagetest runs the whole site in a Go test, without a browser: the real shell, pages, renderer and
// wallet flow, over stand-ins for the window and the document. Layout, focus and styles need test/e2e.
package pagetest

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"throne/internal/testkit"
	"throne/ui/kit"
	"throne/ui/shell"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

// patience bounds every wait. Only a failing test uses it up.
var patience = func() time.Duration {
	if chosen, err := time.ParseDuration(os.Getenv("THRONE_PATIENCE")); err == nil {
		return chosen
	}
	return 90 * time.Second
}()

// A Site is what a tab opens. The zero Site is the one-file calculator.
type Site struct {
	Deployment *deployment.File
	// Node answers the RPC: httprpc.Transport for a devchain, or a fake.
	Node chain.Transport
	// Store is the browser's storage; a fresh one if nil.
	Store store.Store
}

// A Tab is one visit. Its gestures wait for their target, and fail the test if it never comes.
type Tab struct {
	App *kit.App

	t       testing.TB
	site    Site
	browser *browser
	timer   *testkit.Timer // the RPC client's
}

// Open shows a route, such as "#/t/CROWN", until the test ends.
func (s Site) Open(t testing.TB, route string) *Tab {
	if s.Store == nil {
		s.Store = &store.Memory{}
	}
	b := &browser{node: s.Node, document: newDocument(), history: []string{route}, handlers: map[string][]func(){}}
	tab := &Tab{App: kit.NewApp(b, s.Store), t: t, site: s, browser: b}
	if s.Deployment != nil {
		tab.connect(t.Context())
	}
	ended := make(chan error, 1)
	go func() { ended <- shell.Run(tab.App, &shell.Root{Standalone: s.Deployment == nil}, b) }()
	t.Cleanup(func() {
		b.change(func() { b.closed = true })
		b.emit("hashchange") // draws a new page, which ends Run
		if err := <-ended; !errors.Is(err, errClosed) {
			t.Error(err)
		}
		tab.App.Locked(tab.App.LeavePage)
	})
	tab.See("Throne")
	return tab
}

// connect does as cmd/web does, but with retries that hardly wait.
func (tab *Tab) connect(ctx context.Context) {
	app := tab.App
	tab.timer = &testkit.Timer{Start: time.Now(), Speedup: 100}
	app.Deployment = *tab.site.Deployment
	file := &app.Deployment
	app.Chain = chain.NewClient(chain.Config{
		ChainID: file.ChainID, URLs: file.RPCURLs, Multicall: file.Multicall3, Transport: tab.browser, Timer: tab.timer,
	})
	app.Session = wallet.NewSession(wallet.SessionConfig{Deployment: file, Store: app.Store, OnChange: app.Redraw})
	app.Flow = wallet.NewFlow(wallet.FlowConfig{
		Session: app.Session, Chain: app.Chain, OnChange: app.Redraw, OnConfirmed: func() { go app.Update(app.Refresh) },
	})
	go app.Flow.Run(ctx)
	app.Session.OfferDemoWallets(tab.browser)
}

// Reload opens the current route in a new tab, with the same storage.
func (tab *Tab) Reload() *Tab { return tab.site.Open(tab.t, tab.Route()) }

// Route is what the address bar holds.
func (tab *Tab) Route() string { return tab.browser.Route() }

// Visit follows a link.
func (tab *Tab) Visit(route string) {
	tab.browser.change(func() { tab.browser.history = append(tab.browser.history, route) })
	tab.emit("hashchange")
}

// Back presses the browser's Back button.
func (tab *Tab) Back() {
	tab.browser.change(func() { tab.browser.history = tab.browser.history[:len(tab.browser.history)-1] })
	tab.emit("hashchange")
}

// Refresh makes the page read again, as its next poll would.
func (tab *Tab) Refresh() { tab.emit("visibilitychange") }

// RefreshAfter is Refresh, once an endpoint that failed has rested for that long.
func (tab *Tab) RefreshAfter(rest time.Duration) {
	tab.timer.Skip(rest)
	tab.Refresh()
}

// SetOffline makes every request fail, or work again. The page finds out at once.
func (tab *Tab) SetOffline(offline bool) {
	tab.browser.change(func() { tab.browser.offline = offline })
	tab.Refresh()
}

// HoldRequests leaves every request unanswered until release is called.
func (tab *Tab) HoldRequests() (release func()) {
	held := make(chan struct{})
	tab.browser.change(func() { tab.browser.held = held })
	return func() { close(held) }
}

// Connect turns to one of the demo's accounts, such as "Alice", as if from inside the wallet.
func (tab *Tab) Connect(name string) {
	tab.t.Helper()
	tab.App.Session.Connect("demo." + name)
	tab.Until(name+" to be connected", func() bool { return tab.App.Session.State().Wallet.Name == name })
	tab.settle()
}

// Until waits for a condition.
func (tab *Tab) Until(what string, condition func() bool) {
	tab.t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			tab.t.Fatalf("waited in vain for %s at %s, which shows:\n%s", what, tab.Route(), tab.Text(""))
		}
	}
}

func (tab *Tab) emit(eventType string) {
	tab.browser.emit(eventType)
	tab.settle()
}

// settle waits until all that has happened is drawn: the shell takes up a second request only after the first.
func (tab *Tab) settle() {
	for range 2 {
		tab.App.Redraw()
		tab.Until("a render", func() bool { return len(tab.App.Redraws()) == 0 })
	}
}
