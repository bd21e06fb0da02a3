// Package kit holds what every page is built from: the App, live snapshots and the common components.
package kit

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/vugu/vugu"

	"throne/internal/weburl"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

// Page is the component that a route shows.
type Page interface {
	vugu.Builder
	Title() string
}

// App is a page's surroundings. Event handlers and renders hold its lock; anything else changes state through Update.
type App struct {
	// Host is nil while prerendering, when pages show their loading state and start no work.
	Host  Host
	Store store.Store

	// These four are nil or empty without a usable deployment.json, and in the one-file calculator.
	Deployment deployment.File
	Chain      *chain.Client
	Session    *wallet.Session
	Flow       *wallet.Flow

	// Route is the link that opened the page, decoded and without what a chat app added to its end.
	Route string
	// Inspected is the figure whose evidence the shell shows, if any.
	Inspected *Figure

	mu      sync.Mutex
	redraw  chan struct{}
	page    context.Context
	leave   context.CancelFunc
	feeds   []*Feed
	ticking bool
	focus   string

	tasks     map[*Wired][]*Task
	forms     map[*Wired]AnyForm
	viewer    common.Address // as FollowWallet last saw it
	submitted submissions
	kept      []any
}

// NewApp returns an App without a chain.
func NewApp(host Host, storage store.Store) *App {
	a := &App{Host: host, Store: storage, redraw: make(chan struct{}, 1), tasks: map[*Wired][]*Task{}, forms: map[*Wired]AnyForm{}}
	a.page, a.leave = context.WithCancel(context.Background())
	return a
}

// Redraw asks for a render. It never blocks, and may be called with or without the lock.
func (a *App) Redraw() {
	select {
	case a.redraw <- struct{}{}:
	default:
	}
}

// Redraws delivers those requests.
func (a *App) Redraws() <-chan struct{} { return a.redraw }

// Locked runs work under the lock.
func (a *App) Locked(work func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	work()
}

// Update changes state from a goroutine, then redraws. Handlers, Init and Compute already hold the lock and must not call it.
func (a *App) Update(change func()) {
	a.Locked(change)
	a.Redraw()
}

// LeavePage ends the work, the feeds, the forms and the dialogs of the current page.
func (a *App) LeavePage() {
	a.leave()
	a.page, a.leave = context.WithCancel(context.Background())
	a.feeds = nil
	a.resetForms()
	if a.Flow != nil {
		a.Flow.Close()
	}
}

// Focus moves the keyboard to the element with that id, after the next render. Call it under the lock.
func (a *App) Focus(id string) { a.focus = id }

// TakeFocus returns that id, once.
func (a *App) TakeFocus() (id string) {
	id, a.focus = a.focus, ""
	return id
}

// Viewer is the connected account, if there is one.
func (a *App) Viewer() (account common.Address, connected bool) {
	if a.Session == nil {
		return common.Address{}, false
	}
	return a.Session.Account()
}

// redrawSoon keeps a page that shows the time current, for as long as it goes on asking.
func (a *App) redrawSoon() {
	if a.ticking || a.Host == nil || a.Host.Hidden() {
		return
	}
	a.ticking = true
	time.AfterFunc(time.Second, func() { a.Update(func() { a.ticking = false }) })
}

// SharedOrigin reports whether the site is on a path gateway, where other sites can write to its storage.
func (a *App) SharedOrigin() bool {
	if a.Host == nil {
		return false
	}
	path := weburl.Split(a.Host.URL()).Path
	return strings.HasPrefix(path, "/ipfs/") || strings.HasPrefix(path, "/ipns/")
}

// Cache is where to keep what was read from the chain: nowhere lasting on a shared origin, where another site could plant it.
func (a *App) Cache() store.Store {
	if a.SharedOrigin() {
		return &store.Memory{}
	}
	return a.Store
}

// ExplorerURL links to a "tx", "address", "token" or "block". It is "" on a chain without an explorer.
func (a *App) ExplorerURL(kind, id string) string {
	if a.Deployment.ExplorerURL == "" {
		return ""
	}
	return a.Deployment.ExplorerURL + "/" + kind + "/" + id
}
