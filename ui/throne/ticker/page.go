// Package ticker is the page of one ticker, at #/t/SYMBOL.
package ticker

import (
	"context"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/chain"
	"throne/wasm/throne"
)

// feed is the snapshot that the page's cards share.
type feed = kit.Live[*throne.Ticker]

// Page shows who holds a throne, what it earns, what is happening and what can be done now.
type Page struct {
	kit.Wired
	symbol  string
	invalid error
	live    feed
}

// New takes what follows "#/t/" in a link. Chat apps escape a "$" and append queries of their own.
func New(link string) kit.Page {
	typed, _, _ := strings.Cut(strings.TrimPrefix(link, "%24"), "?")
	c := &Page{}
	c.symbol, c.invalid = throne.ParseSymbol(strings.TrimSuffix(typed, "/"))
	return c
}

// Title implements kit.Page.
func (c *Page) Title() string { return kit.Pick(c.symbol == "", "Ticker", "$"+c.symbol) }

// Init starts the feed.
func (c *Page) Init() {
	if c.App.Host == nil {
		c.invalid = nil // the prerendered page stands for every ticker
	}
	if c.invalid != nil || parts.Undeployed(c.App) {
		return
	}
	file, symbol := &c.App.Deployment, c.symbol
	c.live.Start(c.App, "t/"+symbol, func(ctx context.Context, r chain.Reader, viewer common.Address) (*throne.Ticker, error) {
		return throne.ReadTicker(ctx, r, file, symbol, viewer)
	})
}

// viewerHolds reports whether the connected wallet has the throne.
func viewerHolds(live *feed) bool { return live.ForViewer() && live.Viewer == live.Value.Info.Holder }
