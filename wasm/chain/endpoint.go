package chain

import (
	"sync"
	"time"
)

// endpoint is a URL or a wallet, with what its past replies have taught.
type endpoint struct {
	url      string
	provider Provider

	mu       sync.Mutex
	backoff  time.Duration
	failedAt time.Time
	halvings int // of MaxCalls, after it refused a batch
}

func (e *endpoint) wait(now time.Time) time.Duration {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.backoff == 0 {
		return 0
	}
	return max(e.backoff-now.Sub(e.failedAt), 0)
}

// backOff doubles the pause, unless the request was already under way at the previous failure:
// several that meet one outage together count once.
func (e *endpoint) backOff(began, now time.Time) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.backoff == 0 || !began.Before(e.failedAt) {
		e.backoff = min(max(2*e.backoff, firstBackoff), maxBackoff)
	}
	e.failedAt = now
}

func (e *endpoint) recover() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.backoff = 0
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
