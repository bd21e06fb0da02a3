package wallet

import (
	"context"
	"time"
)

// A Timer paces polls and hints. It never decides anything about money: that follows chain time.
type Timer interface {
	Now() time.Time
	After(d time.Duration) <-chan time.Time
}

type deviceTimer struct{}

func (deviceTimer) Now() time.Time                         { return time.Now() }
func (deviceTimer) After(d time.Duration) <-chan time.Time { return time.After(d) }

// sleep reports whether d passed before ctx ended.
func sleep(ctx context.Context, timer Timer, d time.Duration) bool {
	select {
	case <-timer.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
