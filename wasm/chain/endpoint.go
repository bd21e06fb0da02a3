package chain

import (
	"errors"
	"sync"
	"time"
)

// endpoint is a URL or a wallet, with what its past replies have taught.
type endpoint struct {
	url       string
	provider  Provider
	allowance *allowance

	mu       sync.Mutex
	backoff  time.Duration
	failedAt time.Time
	failure  error // of the latest request
	halvings int   // of MaxCalls, after it refused a batch
}

// wait is how long it must be left alone.
func (e *endpoint) wait(now time.Time, logs bool) (wait time.Duration) {
	if logs {
		wait = e.allowance.rest(now)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.backoff == 0 {
		return wait
	}
	return max(e.backoff-now.Sub(e.failedAt), wait)
}

// note learns from the outcome of a request, and reports whether that is a failure of this endpoint.
func (e *endpoint) note(err error, began, now time.Time) (failed bool) {
	kind := KindOf(err)
	var lockout time.Duration
	if refusal, ok := errors.AsType[*Error](err); ok {
		if refusal.Endpoint = Host(e.url); kind == Throttled {
			lockout = e.allowance.throttle(now, refusal.Detail)
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case kind.Transient():
		// Several requests that meet one outage together count once.
		if e.backoff == 0 || !began.Before(e.failedAt) {
			e.backoff = min(max(2*e.backoff, firstBackoff, lockout), maxBackoff)
		}
		e.failedAt = now
	case !kind.lasting():
		e.backoff = 0
		if !began.Before(e.failedAt) { // a late answer to an earlier request does not end an outage
			e.failure = nil
		}
		return false
	}
	e.failure = err
	return true
}

func (e *endpoint) lastFailure() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.failure
}

func (e *endpoint) batchSize() int {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.provider != nil {
		return 1
	}
	return max(MaxCalls>>e.halvings, 1)
}

func (e *endpoint) halveBatch() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.halvings++
}
