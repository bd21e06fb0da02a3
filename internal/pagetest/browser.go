package pagetest

import (
	"context"
	"errors"
	"slices"
	"sync"

	"throne/wasm/chain"
)

var (
	errOffline = errors.New("the network is down")
	errClosed  = errors.New("the tab is closed")
)

// A File is one that the visitor opens or the page saves.
type File struct{ Name, Content string }

// browser is the kit.Host, the shell.Window and the network of a Tab.
type browser struct {
	node     chain.Transport
	dispatch func(node int, eventType, key, value string, checked bool) bool

	mu        sync.Mutex
	document  *document
	history   []string
	handlers  map[string][]func()
	chosen    File
	downloads []File
	clipboard string
	offline   bool
	held      chan struct{} // while set, requests wait for it to close
	closed    bool
}

// locked reads or changes the browser.
func locked[T any](b *browser, work func() T) T {
	b.mu.Lock()
	defer b.mu.Unlock()
	return work()
}

func (b *browser) change(work func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	work()
}

func (b *browser) emit(eventType string) {
	for _, handler := range locked(b, func() []func() { return slices.Clone(b.handlers[eventType]) }) {
		handler()
	}
}

func (b *browser) Route() string {
	return locked(b, func() string { return b.history[len(b.history)-1] })
}
func (b *browser) URL() string     { return "https://throne.example/" + b.Route() }
func (b *browser) Hidden() bool    { return false }
func (b *browser) SetTitle(string) {}
func (b *browser) Focus(string)    {}
func (b *browser) ScrollToTop()    {}

func (b *browser) Navigate(route string) {
	b.change(func() { b.history = append(b.history, route) })
	go b.emit("hashchange") // the caller holds the app's lock
}

func (b *browser) ReplaceRoute(route string) {
	b.change(func() { b.history[len(b.history)-1] = route })
}

func (b *browser) On(eventType string, handler func()) {
	b.change(func() { b.handlers[eventType] = append(b.handlers[eventType], handler) })
}

func (b *browser) Listen(dispatch func(node int, eventType, key, value string, checked bool) bool) error {
	b.dispatch = dispatch
	return nil
}

func (b *browser) Apply(patch string) error {
	return locked(b, func() error {
		if b.closed {
			return errClosed
		}
		return b.document.apply(patch)
	})
}

func (b *browser) Download(name, _ string, content []byte) error {
	b.change(func() { b.downloads = append(b.downloads, File{name, string(content)}) })
	return nil
}

func (b *browser) Copy(_ context.Context, text string) error {
	b.change(func() { b.clipboard = text })
	return nil
}

func (b *browser) ReadFile(_ context.Context, _ string, limit int) (string, []byte, error) {
	file := locked(b, func() File { return b.chosen })
	if len(file.Content) > limit {
		return file.Name, nil, errors.New("the file is larger than the limit")
	}
	return file.Name, []byte(file.Content), nil
}

// Get fails, as for a visitor who can reach the node and nothing else.
func (b *browser) Get(context.Context, string, int) (int, []byte, error) { return 0, nil, errOffline }

func (b *browser) Post(ctx context.Context, url string, body []byte) (int, []byte, error) {
	if held := locked(b, func() chan struct{} { return b.held }); held != nil {
		select {
		case <-held:
		case <-ctx.Done():
			return 0, nil, ctx.Err()
		}
	}
	if locked(b, func() bool { return b.offline }) {
		return 0, nil, errOffline
	}
	return b.node.Post(ctx, url, body)
}
