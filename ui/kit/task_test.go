package kit

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"throne/wasm/store"
)

// tab is a browser of which only the address and the visibility matter.
type tab struct {
	Host
	url    string
	hidden bool
}

func (b *tab) URL() string  { return b.url }
func (b *tab) Hidden() bool { return b.hidden }

// pass lets time go by in a synctest bubble, until all that fell due is done.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

type worker struct {
	Wired
	task          Task
	began, landed []string
}

func newWorker() *worker { return &worker{Wired: Wired{NewApp(&tab{}, &store.Memory{})}} }

// slow is work that takes a second whether or not it is cancelled, as a reply on its way does.
func (w *worker) slow(name string, err error) Work {
	return func(ctx context.Context) (func(), error) {
		w.App.Update(func() { w.began = append(w.began, name) })
		time.Sleep(time.Second)
		w.App.Deliver(ctx, func() { w.landed = append(w.landed, "half of "+name) })
		return func() { w.landed = append(w.landed, name) }, err
	}
}

func TestOnlyTheLatestRunLands(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorker()
		w.task.Start(w, w.slow("first", errors.New("late")))
		pass(time.Second / 2)
		w.task.Start(w, w.slow("second", nil))
		if pass(time.Second / 2); !w.task.Running() || w.task.Err != nil || w.landed != nil {
			t.Errorf("the first run left %v and %v", w.landed, w.task.Err)
		}
		if pass(time.Second); w.task.Running() || !slices.Equal(w.landed, []string{"half of second", "second"}) {
			t.Errorf("%v landed", w.landed)
		}
	})
}

func TestAFailedRunKeepsOnlyItsErrorAndWhatItDelivered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, failure := newWorker(), errors.New("no")
		w.task.Start(w, w.slow("it", failure))
		if pass(time.Second); !errors.Is(w.task.Err, failure) || w.task.Running() || !slices.Equal(w.landed, []string{"half of it"}) {
			t.Errorf("%v landed, with %v", w.landed, w.task.Err)
		}
		if w.task.Stop(); w.task.Err != nil {
			t.Error("Stop kept the error")
		}
	})
}

func TestARunEndsWithWhateverItBelongsTo(t *testing.T) {
	for name, end := range map[string]func(*worker){
		"Stop":          func(w *worker) { w.task.Stop() },
		"its component": (*worker).Destroy,
		"its page":      func(w *worker) { w.App.LeavePage() },
	} {
		synctest.Test(t, func(t *testing.T) {
			w := newWorker()
			w.task.Start(w, w.slow("it", nil))
			pass(time.Second / 2)
			end(w)
			running := w.task.Running()
			if pass(time.Second); running || w.landed != nil {
				t.Errorf("after %s it was running (%t), and %v landed", name, running, w.landed)
			}
		})
	}
}

func TestOnlyTheLastKeystrokeCostsARequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorker()
		for _, typed := range []string{"c", "cr", "cro"} {
			w.task.StartAfterTyping(w, w.slow(typed, nil))
			pass(typingPause - time.Millisecond)
		}
		if pass(2 * time.Second); !slices.Equal(w.began, []string{"cro"}) {
			t.Errorf("%v began", w.began)
		}
	})
}

func TestGoStillEndsOnCancelAndWithThePage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		app, ended := newWorker().App, make(chan struct{}, 2)
		wait := func(ctx context.Context) { <-ctx.Done(); ended <- struct{}{} }
		cancel := app.Go(wait)
		app.GoAfterTyping(wait)
		pass(time.Second)
		for want, end := range []func(){func() {}, cancel, app.LeavePage} {
			end()
			if synctest.Wait(); len(ended) != want {
				t.Errorf("%d ended, want %d", len(ended), want)
			}
		}
	})
}
