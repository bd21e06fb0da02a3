package parts

import "throne/ui/kit"

// Chase serves a page whose every read also asks about the tickers that the last one named. A read that names others
// lacks their prices and pictures, so the next is made at once. Only once in a row, or a busy chain would never let it rest.
type Chase struct {
	seen    any
	chasing bool
}

// Follow takes the feed's value, by a pointer that is new with each read. Call it in Compute.
func (c *Chase) Follow(feed *kit.Feed, value any, lacking bool) {
	if value == c.seen {
		return
	}
	if c.seen, c.chasing = value, lacking && !c.chasing; c.chasing {
		feed.Refresh()
	}
}

// Reset is for when the feed starts on another question.
func (c *Chase) Reset() { c.chasing = false }
