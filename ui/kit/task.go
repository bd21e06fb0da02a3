package kit

import (
	"context"
	"time"
)

// typingPause is how long a field must rest before what it holds is worth a request.
const typingPause = 500 * time.Millisecond

// Work runs without the lock, so it must use nothing of its component that can change.
// If it succeeds, keep, which may be nil, then runs under the lock.
type Work = func(ctx context.Context) (keep func(), err error)

// A Task is background work of which only the latest run counts. A run ends, and its result is dropped, with the
// next Start, with Stop, with its owner and with the page. Call the methods under the lock.
type Task struct {
	// Err is why the latest run failed.
	Err error

	current *run
}

type run struct {
	ctx    context.Context
	cancel context.CancelFunc
}

// An Owner is a component that embeds Wired, or the App for work that lasts as long as the page.
type Owner interface{ own(*Task) *App }

func (a *App) own(*Task) *App { return a }

// Start begins a run. While prerendering it does nothing but look busy.
func (t *Task) Start(owner Owner, work Work) {
	t.Stop()
	app := owner.own(t)
	ctx, cancel := context.WithCancel(app.page)
	t.current = &run{ctx, cancel}
	if app.Host == nil {
		return
	}
	go func() {
		keep, err := work(ctx)
		app.Deliver(ctx, func() {
			t.Stop()
			if t.Err = err; err == nil && keep != nil {
				keep()
			}
		})
	}()
}

// StartAfterTyping is Start for work that a keystroke calls for. It waits a moment first, so that
// a run which the next keystroke replaces costs no request.
func (t *Task) StartAfterTyping(owner Owner, work Work) {
	t.Start(owner, func(ctx context.Context) (func(), error) {
		if err := Sleep(ctx, typingPause); err != nil {
			return nil, err
		}
		return work(ctx)
	})
}

// Stop ends the run under way, and forgets the last one's error.
func (t *Task) Stop() {
	if t.current != nil {
		t.current.cancel()
	}
	*t = Task{}
}

// Running reports whether a result is still to come.
func (t *Task) Running() bool { return t.current != nil && t.current.ctx.Err() == nil }

// Deliver is Update for the progress or the partial result of some Work. It does nothing once that run has ended.
func (a *App) Deliver(ctx context.Context, change func()) {
	a.Update(func() {
		if ctx.Err() == nil {
			change()
		}
	})
}

// Sleep waits inside some Work. It fails as soon as the run ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
