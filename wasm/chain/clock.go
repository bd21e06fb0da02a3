package chain

import (
	"sync"
	"time"
)

// clockSlack allows for timestamps in whole seconds and for a reply's time on its way.
const clockSlack = 5 * time.Second

// Clock tells chain time between reads: the time of a block plus what has elapsed since it was seen.
//
// Now never consults the device's date, and it keeps ticking while a quiet chain makes no blocks. It
// can only be late: by the age of the first block it saw, or by a sleep that the device did not
// count, and in both cases until the next new block.
type Clock struct {
	timer Timer

	mu       sync.Mutex
	anchor   uint64 // chain time at anchorAt; zero before the first read
	anchorAt time.Time
	block    uint64 // of the previous read
	readAt   time.Time
	movedAt  time.Time // when a read last found a new block
}

// LongQuiet is the Quiet, in seconds, that is worth a warning on a chain that makes ten blocks a second.
const LongQuiet = 3 * 60

// Quiet returns for how many seconds every read has found the same block. Either the chain is idle or
// the endpoints are all stuck, and nothing tells the two apart.
func (c *Clock) Quiet() uint64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return seconds(c.readAt.Sub(c.movedAt))
}

// Now returns chain time in seconds, or zero before the first read.
func (c *Clock) Now() uint64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.at(c.timer.Now())
}

func (c *Clock) at(now time.Time) uint64 {
	if c.anchor == 0 {
		return 0
	}
	return c.anchor + seconds(now.Sub(c.anchorAt))
}

func (c *Clock) observe(head Head) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.timer.Now()
	estimate := c.at(now)
	// A new block was made since the previous read, so the time cannot be later than this.
	latestPossible := head.Time + seconds(now.Sub(c.readAt)+clockSlack)
	if head.Time > estimate || head.Number != c.block && estimate > latestPossible {
		c.anchor, c.anchorAt = head.Time, now
	}
	if head.Number != c.block || c.movedAt.IsZero() {
		c.movedAt = now
	}
	c.block, c.readAt = head.Number, now
}

func seconds(d time.Duration) uint64 { return uint64(max(d, 0) / time.Second) }
