// Package profile shows tickers' profiles and challengers' statements. Its page, at #/profile/SYMBOL, writes a profile.
package profile

import (
	"context"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/profile"
)

// Page is where a holder, or its editor, writes a ticker's profile.
type Page struct {
	kit.Wired
	symbol  string
	invalid error
	live    kit.Live[*throne.Ticker]
}

// New takes what follows "#/profile/" in a link.
func New(link string) kit.Page {
	c := &Page{}
	c.symbol, c.invalid = throne.ParseSymbol(strings.TrimSuffix(link, "/"))
	return c
}

// Title implements kit.Page.
func (c *Page) Title() string { return kit.Pick(c.symbol == "", "Profile", "Profile of $"+c.symbol) }

// Init starts the feed.
func (c *Page) Init() {
	file, symbol := &c.App.Deployment, c.symbol
	switch {
	case c.App.Host == nil:
		c.invalid = nil // the prerendered page stands for every ticker
	case file.HasThrone() && !file.HasProfiles():
		c.invalid = profile.ErrNotDeployed
	}
	if c.invalid != nil || parts.Undeployed(c.App) {
		return
	}
	c.live.Start(c.App, "", func(ctx context.Context, r chain.Reader, viewer common.Address) (*throne.Ticker, error) {
		return throne.ReadTicker(ctx, r, file, symbol, viewer)
	})
}

func (c *Page) holds() bool {
	viewer, connected := c.App.Viewer()
	return connected && viewer == c.live.Value.Info.Holder
}

func actions(app *kit.App) profile.Actions { return profile.Actions(parts.Actions(app)) }
