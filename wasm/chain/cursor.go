package chain

import (
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
)

const (
	// cursorVersion 1 believed every empty reply, so what was read with it is read again.
	cursorVersion = 2
	// outdated is the version of such a cursor meanwhile. What it read is kept until the first reply replaces it.
	outdated = 0
)

// Cursor is which blocks a Follower has read. Store it as JSON beside what was made of the logs.
// The zero value has read nothing.
type Cursor struct {
	Version int         `json:"version"`
	Filter  common.Hash `json:"filter"` // of the chain and filter that it belongs to
	// The blocks from First up to, and not including, Next have been read.
	First  uint64      `json:"first,omitzero"`
	Next   uint64      `json:"next"`
	Parent common.Hash `json:"parent"` // of block Next-1, to notice a reorg
	// Settled is an older block, to go back to after a reorg.
	Settled Anchor `json:"settled,omitzero"`
	Span    uint64 `json:"span"` // the widest query that this filter's logs allow

	// Doubt and DoubtBelow count the blocks before Next and before First that only one reply has called empty.
	Doubt      uint64 `json:"doubt,omitzero"`
	DoubtBelow uint64 `json:"doubtBelow,omitzero"`
	// Misses counts the times in a row that logs were found missing.
	Misses uint64 `json:"misses,omitzero"`
}

// Anchor names a block. While it is on the chain, no block before it has changed.
type Anchor struct {
	Block uint64      `json:"block"`
	Hash  common.Hash `json:"hash"`
}

func (a Anchor) known() bool { return a.Hash != common.Hash{} }

func (f Filter) id(chainID uint64) common.Hash {
	return abi.Keccak([]byte(strconv.FormatUint(chainID, 10) + f.json(f.From, 0)))
}

// Unread returns the first block after those that have been read. A long empty range counts once it is confirmed.
func (c *Cursor) Unread() uint64 {
	if c.Doubt > recentBlocks {
		return c.Next - c.Doubt
	}
	return c.Next
}

func (c *Cursor) blank() bool { return c.First == c.Next }

// anchor is the block that vouches for all that has been read.
func (c *Cursor) anchor() Anchor {
	if tip := (Anchor{c.Next - 1, c.Parent}); tip.known() {
		return tip
	}
	return c.Settled
}

// fits also refuses what damaged storage could hold.
func (c *Cursor) fits(filter Filter, chainID uint64) bool {
	return c.Version == cursorVersion && c.Filter == filter.id(chainID) &&
		filter.From <= c.First && c.First <= c.Next && (c.blank() || c.anchor().known()) &&
		c.Doubt <= c.Next-c.First && c.DoubtBelow <= c.First-filter.From
}

// pass records a window as read. If doubted, only the blocks that an earlier reply also called empty are done with.
func (c *Cursor) pass(w *window, doubted bool) {
	end := w.to + 1
	if w.older {
		width, passed := end-w.from, end-w.from
		if doubted {
			passed = min(width, c.DoubtBelow)
		}
		c.First, c.DoubtBelow = c.First-passed, max(width, c.DoubtBelow)-passed
	} else {
		confirmed := end
		if doubted {
			confirmed = min(end, c.Next)
		}
		c.Next = max(c.Next, end)
		c.Doubt = c.Next - confirmed
	}
	if end == c.Next {
		c.Parent = w.last.Hash
	}
	if w.settled.known() {
		c.Settled = w.settled
	}
}

// cut unreads the blocks from one on. Settled then vouches for the rest.
func (c *Cursor) cut(from uint64) {
	c.Doubt = from - min(from, c.Next-c.Doubt)
	c.Next, c.Parent = from, common.Hash{}
}
