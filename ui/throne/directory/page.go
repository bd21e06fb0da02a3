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
	// opening is set from Enter until the search has answered.
	opening bool
}

// New returns the home page, on the search and page in a link's query.
func New(link string) kit.Page { return &Page{query: readQuery(link)} }

// Title implements kit.Page.
func (c *Page) Title() string { return "All thrones" }

// Init starts the feed.
func (c *Page) Init() {
	c.source, c.typed = directory.New(&c.App.Deployment), c.query.Search
	if search, ok := c.parse(); ok {
		c.query.Search = search
	} else {
		c.query = directory.Query{}
	}
	c.read()
}

// Compute acts on the answer to the current query.
func (c *Page) Compute() {
	answered := c.live.Loaded && c.live.Value.Query == c.query
	if answered && c.query.Page > 0 && len(c.live.Value.Rows) == 0 { // a link to a page past the end
		c.query.Page = 0
		c.turn()
		return
	}
	if !c.opening || !answered && c.live.Err == nil {
		return
	}
	c.opening = false
	switch {
	case answered && len(c.live.Value.Rows) > 0:
		c.App.Host.Navigate(throne.Route(c.live.Value.Rows[0].Info.Symbol))
	case len(c.query.Search) <= throne.MaxSymbolLength: // free, or offline and perhaps in a snapshot
		c.App.Host.Navigate(throne.Route(c.query.Search))
	}
}

// turn follows a change to the query.
func (c *Page) turn() {
	c.App.Host.ReplaceRoute(route(c.query))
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

func (c *Page) parse() (search string, ok bool) {
	search, c.err = directory.ParseSearchOn(c.typed, c.App.Deployment.ChainID)
	return search, c.err == nil
}

func (c *Page) search() {
	c.opening = false
	c.typing.Stop()
	if search, ok := c.parse(); ok {
		c.typing.StartAfterTyping(c, func(context.Context) (func(), error) { return func() { c.searchFor(search) }, nil })
	}
}

func (c *Page) searchFor(search string) {
	if search != c.query.Search {
		c.query = directory.Query{Search: search}
		c.turn()
	}
}

// openFirst goes to the best match, once that is known.
func (c *Page) openFirst() {
	if search, ok := c.parse(); ok && search != "" {
		c.typing.Stop()
		c.searchFor(search)
		c.opening = true
	}
}
