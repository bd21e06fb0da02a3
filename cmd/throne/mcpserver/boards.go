package mcpserver

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"throne/wasm/assay/sweep"
)

// sweepInterval keeps any number of clients from costing the RPC more than one sweep a minute.
const sweepInterval = time.Minute

type boardCache struct {
	now   func() time.Time
	sweep func(context.Context) (*sweep.Board, error)

	mu      sync.Mutex
	board   *sweep.Board
	setback error
	due     time.Time
}

// recent returns the best board so far, if any, and what went wrong with the latest sweep, if anything.
func (c *boardCache) recent(ctx context.Context) (*sweep.Board, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.now().Before(c.due) {
		return c.board, c.setback
	}
	fresh, err := c.sweep(ctx)
	if ctx.Err() != nil { // one client's impatience is no answer for the others
		return c.board, ctx.Err()
	}
	if err == nil && c.board != nil && len(c.board.Degraded(nil)) == 0 {
		if reasons := fresh.Degraded(c.board); len(reasons) > 0 {
			err = errors.New(strings.Join(reasons, "; "))
		}
	}
	if err == nil {
		c.board = fresh
	}
	c.setback, c.due = err, c.now().Add(sweepInterval)
	return c.board, c.setback
}
