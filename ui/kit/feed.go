package kit

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/usd"
)

const (
	pollInterval = 12 * time.Second
	firstRetry   = 2 * time.Second
	lastRetry    = time.Minute
	// staleAfter is the age at which figures are no longer acted on, whatever delayed the next read.
	staleAfter = 90 * time.Second
)

var (
	errNoChain = errors.New("this copy of the site has no chain to read")
	errStale   = errors.New("sending is off until the figures are live again")
)

// Live is a snapshot that keeps itself current while its page is open and visible.
type Live[T any] struct {
	Feed
	// Value is the last good snapshot. It means nothing until Loaded.
	Value T
}

// Start polls read, dropping any earlier value. Call it in Init, and again when its parameters change.
// read runs without the lock, so it must use nothing of the component that can change. viewer is zero without a wallet.
// A name, unless empty, keeps the latest snapshot under it for the next visit and for use offline.
func (l *Live[T]) Start(app *App, name string, read func(ctx context.Context, r chain.Reader, viewer common.Address) (T, error)) {
	l.start(app, name, func(ctx context.Context, r chain.Reader, viewer common.Address) (func(), error) {
		value, err := read(ctx, r, viewer)
		return func() { l.Value = value }, err
	})
}

// Switch is Start, but leaves the earlier value on show until the first read ends.
func (l *Live[T]) Switch(app *App, name string, read func(ctx context.Context, r chain.Reader, viewer common.Address) (T, error)) {
	was := l.Feed
	l.Start(app, name, read)
	l.Loaded, l.Recording, l.Viewer, l.rate, l.readAt, l.restored = was.Loaded, was.Recording, was.Viewer, was.rate, was.readAt, was.restored
}

// readFunc reads a snapshot and returns the function that makes it the current one.
type readFunc func(ctx context.Context, r chain.Reader, viewer common.Address) (keep func(), err error)

// Feed is the state of a Live, apart from its value.
type Feed struct {
	Loaded bool
	// Err is why the latest read failed. An earlier value may still be on show.
	Err error
	// Head, Citations and Viewer belong to the value.
	chain.Recording
	Viewer common.Address

	app      *App
	rate     usd.Rate
	readAt   time.Time
	restored bool // the value comes from an earlier visit
	wake     chan struct{}
	polling  Task
}

// Stop ends the polling and drops the value. Leaving the page does that by itself.
func (f *Feed) Stop() {
	f.polling.Stop()
	*f = Feed{app: f.app}
}

func (f *Feed) start(app *App, name string, read readFunc) {
	f.Stop()
	wake := make(chan struct{}, 1)
	f.app, f.wake = app, wake
	if app.Chain == nil {
		if app.Host != nil {
			f.Err = errNoChain
		}
		return
	}
	if !slices.Contains(app.feeds, f) {
		app.feeds = append(app.feeds, f)
	}
	f.polling.Start(app, func(ctx context.Context) (func(), error) {
		f.poll(ctx, app, name, read, wake)
		return nil, nil
	})
}

func (f *Feed) poll(ctx context.Context, app *App, name string, read readFunc, wake <-chan struct{}) {
	if last, ok := app.loadSnapshot(name); ok {
		if keep, err := read(ctx, &last.Recording, last.Viewer); err == nil {
			f.show(ctx, app, keep, &last, true)
		}
	}
	for retry := firstRetry; ; {
		wait := pollInterval
		if err := f.readOnce(ctx, app, name, read); err != nil {
			wait, retry = retry, min(2*retry, lastRetry)
		} else {
			retry = firstRetry
		}
		if !pause(ctx, app, wait, wake) {
			return
		}
	}
}

// pause waits for the next read. A hidden tab waits until it is shown again, which wakes it.
func pause(ctx context.Context, app *App, wait time.Duration, wake <-chan struct{}) bool {
	timer := time.NewTimer(wait)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return false
		case <-wake:
		case <-timer.C:
		}
		if !app.Host.Hidden() {
			return true
		}
	}
}

func (f *Feed) readOnce(ctx context.Context, app *App, name string, read readFunc) error {
	viewer, _ := app.Viewer()
	recorder := chain.Recorder{Source: app.Chain}
	keep, err := read(ctx, &recorder, viewer)
	if err != nil {
		app.Deliver(ctx, func() { f.Err = err })
		return err
	}
	fresh := snapshot{Recording: recorder.Recording, Viewer: viewer, ReadAt: time.Now()}
	f.show(ctx, app, keep, &fresh, false)
	app.saveSnapshot(name, &fresh)
	return nil
}

func (f *Feed) show(ctx context.Context, app *App, keep func(), s *snapshot, restored bool) {
	app.Deliver(ctx, func() {
		if restored && f.Loaded {
			return // something newer is on show
		}
		keep()
		f.Loaded, f.Err, f.restored = true, nil, restored
		f.Recording, f.Viewer, f.readAt = s.Recording, s.Viewer, s.ReadAt
		f.rate = usd.Recorded(&s.Recording, &app.Deployment)
	})
}

// Refresh reads again now.
func (f *Feed) Refresh() {
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

// Stale reports whether the value on show may no longer hold.
func (f *Feed) Stale() bool {
	return f.Loaded && (f.Err != nil || f.restored || f.age() > staleAfter)
}

// age goes by both of the device's clocks: the monotonic one may stand still while it sleeps.
func (f *Feed) age() time.Duration {
	return max(time.Since(f.readAt), time.Since(f.readAt.Round(0)))
}

// ForViewer reports whether the value was read for the account that is connected now.
func (f *Feed) ForViewer() bool {
	viewer, connected := f.app.Viewer()
	return f.Loaded && connected && viewer == f.Viewer
}

// Now is chain time, and keeps the page ticking. While the chain cannot be asked, it goes by the snapshot's age.
func (f *Feed) Now() uint64 {
	if !f.Loaded {
		return f.Head.Time
	}
	f.app.redrawSoon()
	if f.restored || f.Err != nil {
		return max(f.app.Chain.Clock().Now(), f.Head.Time+uint64(max(f.age(), 0)/time.Second))
	}
	return max(f.app.Chain.Clock().Now(), f.Head.Time)
}

// Refresh makes every feed of the page read again. Call it under the lock.
func (a *App) Refresh() {
	for _, f := range a.feeds {
		f.Refresh()
	}
}

// Feeds lists the page's feeds, for checking their citations.
func (a *App) Feeds() []*Feed { return a.feeds }

func (a *App) sendingBlocked() error {
	if a.Flow == nil {
		return errNoChain
	}
	if slices.ContainsFunc(a.feeds, (*Feed).Stale) {
		return errStale
	}
	return nil
}
