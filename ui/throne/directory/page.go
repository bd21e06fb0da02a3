// Package directory is the home page: every ticker, and the challenges that are live.
package directory

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/directory"
)

// Page lists and searches tickers.
type Page struct {
	kit.Wired
	source *directory.Directory
	live   kit.Live[*directory.Listing]
	query  directory.Query

	typed  string
	err    error
	typing kit.Task
}

// New returns the home page.
func New(string) kit.Page { return &Page{} }

// Title implements kit.Page.
func (c *Page) Title() string { return "All thrones" }

// Init starts the feed.
func (c *Page) Init() {
	c.source = directory.New(&c.App.Deployment)
	c.read()
}

func (c *Page) read() {
	if parts.Undeployed(c.App) {
		return
	}
	source, query := c.source, c.query
	name := kit.Pick(query == directory.Query{}, "directory", "")
	c.live.Switch(c.App, name, func(ctx context.Context, r chain.Reader, _ common.Address) (*directory.Listing, error) {
		return source.Read(ctx, r, query)
	})
}

func (c *Page) search() {
	c.typing.Stop()
	var search string
	if search, c.err = directory.ParseSearchOn(c.typed, c.App.Deployment.ChainID); c.err != nil {
		return
	}
	c.typing.StartAfterTyping(c, func(context.Context) (func(), error) {
		return func() {
			if search != c.query.Search {
				c.query = directory.Query{Search: search}
				c.read()
			}
		}, nil
	})
}

// openFirst goes to the best match. Before the search has answered, that is the symbol as typed.
func (c *Page) openFirst() {
	symbol, err := directory.ParseSearchOn(c.typed, c.App.Deployment.ChainID)
	if err != nil || symbol == "" {
		return
	}
	if l := c.live.Value; c.live.Loaded && l.Query.Search == symbol && len(l.Rows) > 0 {
		symbol = l.Rows[0].Info.Symbol
	}
	if len(symbol) <= throne.MaxSymbolLength {
		c.App.Host.Navigate(throne.Route(symbol))
	}
}
