package chain

import (
	"strconv"
	"sync"
	"time"
)

// floorLapse is how long every reply may stay below the floor before the floor itself is doubted.
const floorLapse = 2 * time.Minute

// mark is a block that a read must not be older than. Its time is zero if only the number is known.
type mark struct{ number, time uint64 }

// floor keeps reads from moving backwards when a load balancer answers from a node that is behind.
type floor struct {
	timer Timer

	mu         sync.Mutex
	highest    mark
	belowSince time.Time // zero while replies reach the floor
}

// current is taken before a request, so that a slow reply is not judged by a faster one beside it.
func (f *floor) current() mark {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.highest
}

// admit fails if block is below required, and otherwise raises the floor to it.
func (f *floor) admit(block, required mark) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if block.number < required.number {
		if f.belowSince.IsZero() {
			f.belowSince = f.timer.Now()
		}
		// A node that is behind has older blocks. A lower block that is younger proves a reorg.
		reorged := required.time != 0 && block.time > required.time
		if !reorged && f.timer.Now().Sub(f.belowSince) < floorLapse {
			return behind(block.number, required.number)
		}
		f.highest = block
	}
	f.belowSince = time.Time{}
	if block.number > f.highest.number || block.number == f.highest.number && block.time != 0 {
		f.highest = block
	}
	return nil
}

func behind(have, want uint64) error {
	return failure(Lagging, "at block "+strconv.FormatUint(have, 10)+" of "+strconv.FormatUint(want, 10))
}

// Require makes every later read come from that block or a newer one. Reads and receipts do this themselves.
func (c *Client) Require(block uint64) {
	c.floor.mu.Lock()
	defer c.floor.mu.Unlock()
	if block > c.floor.highest.number {
		c.floor.highest, c.floor.belowSince = mark{number: block}, time.Time{}
	}
}
