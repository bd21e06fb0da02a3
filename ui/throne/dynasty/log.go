// Package dynasty shows a ticker's past: its reigns and the challenges fought over them.
package dynasty

import (
	"context"

	"throne/ui/kit"
	"throne/wasm/throne"
)

// Log pages through the dynasty. The first page is live; older ones are read when asked for, since they cannot change.
type Log struct {
	kit.Wired
	Ticker *throne.Ticker
	Now    uint64

	page    throne.Dynasty
	older   []throne.Dynasty // the pages turned to so far; the last is on show
	loading bool
	err     error
}

// Compute runs before each render.
func (c *Log) Compute() {
	if len(c.older) == 0 {
		c.page = c.Ticker.Dynasty()
	} else {
		c.page = c.older[len(c.older)-1]
	}
}

func (c *Log) turnBack() {
	if !c.loading {
		c.older, c.err = c.older[:len(c.older)-1], nil
	}
}

func (c *Log) turnOn() {
	if c.loading {
		return
	}
	c.loading = true
	ticker, at := c.Ticker.Info.Ticker, c.page.Next
	c.App.Go(func(ctx context.Context) {
		page, err := throne.ReadDynasty(ctx, c.App.Chain, &c.App.Deployment, ticker, at, throne.PageSize)
		c.App.Update(func() {
			if c.loading, c.err = false, err; err == nil {
				c.older = append(c.older, page)
				c.App.Focus("dynasty-title")
			}
		})
	})
}
