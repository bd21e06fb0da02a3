package chain

import (
	"context"
	"slices"
	"sync"
	"time"
)

// An endpoint is frozen when another is ahead of it by more than either of these.
const (
	frozenSeconds = 10
	frozenBlocks  = 100
)

// opinionTimeout is how long a read waits for the other endpoints' opinion of it.
const opinionTimeout = 2 * time.Second

// lag is by how many seconds the latest block usually trails the device's date, which may itself be wrong.
type lag struct {
	mu    sync.Mutex
	usual int64
	known bool
}

// unusual reports whether a block trails by more than ever since the last time that this was true.
// On the first read, when there is nothing to go by, a block from the future is unusual too.
func (l *lag) unusual(trails int64, wary bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	unusual := trails > l.usual+frozenSeconds || !l.known && (wary || trails < -frozenSeconds)
	if unusual || trails < l.usual {
		l.usual = trails
	}
	l.known = true
	return unusual
}

// checkFrozen fails if head looks old and another URL is well past it. A node that has stopped following
// the chain answers without fault, so only another can tell it from a quiet chain.
func (c *Client) checkFrozen(ctx context.Context, asked *endpoint, head Head) error {
	now := c.config.Timer.Now()
	if !c.lag.unusual(now.Unix()-int64(head.Time), c.config.Wary) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, opinionTimeout)
	defer cancel()
	all := c.endpoints()
	for _, e := range all[slices.Index(all, asked)+1:] { // those before it have just failed
		if e.provider != nil || e.wait(now, false) > 0 {
			continue
		}
		var other headerJSON
		call := headerCall(&other, latest)
		if _, err := c.checked(ctx, e, call); err != nil || call.err != nil {
			continue
		}
		if number := uint64(other.Number); number > head.Number+frozenBlocks || number > head.Number && uint64(other.Timestamp) > head.Time+frozenSeconds {
			c.Require(number)
			return behind(head.Number, number)
		}
	}
	return nil
}
