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
	turning kit.Task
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
	c.turning.Stop()
	c.older = c.older[:max(len(c.older)-1, 0)]
}

func (c *Log) turnOn() {
	ticker, at := c.Ticker.Info.Ticker, c.page.Next
	c.turning.Start(c, func(ctx context.Context) (func(), error) {
		page, err := throne.ReadDynasty(ctx, c.App.Chain, &c.App.Deployment, ticker, at, throne.PageSize)
		return func() {
			c.older = append(c.older, page)
			c.App.Focus("dynasty-title")
		}, err
	})
}
