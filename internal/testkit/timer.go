package testkit

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// Timer is a chain.Timer whose time moves only by Sleep and Skip, so a slow machine ages nothing.
// The zero value is ready for use, from any number of goroutines.
type Timer struct {
	// Start is the time at first. Unless set, it is 1,800,000,000 in Unix time.
	Start time.Time
	// Speedup makes a sleep really last that fraction of what is asked, for code that polls while
	// something else works. Unless it is set, a sleep returns at once.
	Speedup int

	mu      sync.Mutex
	elapsed time.Duration
	slept   []time.Duration
}

// Now returns Start plus the time that has been slept or skipped.
func (t *Timer) Now() time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	return cmp.Or(t.Start, time.Unix(1_800_000_000, 0)).Add(t.elapsed)
}

// Sleep lets d pass, unless ctx ends first. Sleeps that overlap pass the same time.
func (t *Timer) Sleep(ctx context.Context, d time.Duration) error {
	t.mu.Lock()
	end := t.elapsed + d
	t.slept = append(t.slept, d)
	t.mu.Unlock()

	if t.Speedup > 0 {
		select {
		case <-time.After(d / time.Duration(t.Speedup)):
		case <-ctx.Done():
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.elapsed = max(t.elapsed, end)
	return nil
}

// Skip moves the time by d.
func (t *Timer) Skip(d time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.elapsed += d
}

// Slept returns the length of each sleep asked for so far.
func (t *Timer) Slept() []time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.slept)
}
