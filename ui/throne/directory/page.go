// Package directory is the home page: every ticker, and the challenges that are live.
package directory

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/directory"
)

// Page lists, sorts and searches tickers.
//
// The newest tickers, and those whose symbol matches, take one read. Names and other orders take a ranking of every
// ticker, which may be slow, so the page shows what it can meanwhile.
type Page struct {
	kit.Wired
	source  *directory.Directory
	live    kit.Live[listing]
	details details
	chase   parts.Chase
	query   query

	ranking  kit.Task
	ranked   []string // nil until the ranking of the query's search and order has come
	progress string

	typed  string
	err    error
	typing kit.Task
	// opening is set from Enter until the search has answered.
	opening bool
}

// New returns the home page, on the search, the order and the page in a link's query.
func New(link string) kit.Page { return &Page{query: readQuery(link)} }

// Title implements kit.Page.
func (c *Page) Title() string { return "All thrones" }

// Init starts the feed.
func (c *Page) Init() {
	c.source, c.typed = directory.New(&c.App.Deployment), c.query.Search
	c.details.file, c.details.gallery = &c.App.Deployment, parts.Gallery(c.App)
	if search, ok := c.parse(); ok {
		c.query.Search = search
	} else {
		c.query = query{}
	}
	c.rank()
}

// Compute acts on the answer to the current query.
func (c *Page) Compute() {
	answered := c.live.Loaded && c.live.Value.Query == c.query.Query
	if answered && !c.pending() && c.query.Page > 0 && len(c.live.Value.Rows) == 0 { // a link to a page past the end
		c.query.Page = 0
		c.turn()
		return
	}
	if c.live.Loaded {
		c.chase.Follow(&c.live.Feed, c.live.Value.Listing, c.live.Value.lacking)
	}
	switch {
	case !c.opening:
	case answered && len(c.live.Value.Rows) > 0:
		c.open(c.best())
	case answered && !c.pending() || c.live.Err != nil: // free, or offline and perhaps in a snapshot
		symbol, _ := throne.ParseSymbol(c.query.Search)
		c.open(symbol)
	}
}

// best is the ticker that was typed in full, if it is listed, and otherwise the first.
func (c *Page) best() string {
	rows := c.live.Value.Rows
	for i := range rows {
		if rows[i].Info.Symbol == c.query.Search {
			return c.query.Search
		}
	}
	return rows[0].Info.Symbol
}

func (c *Page) open(symbol string) {
	if c.opening = false; symbol != "" {
		c.App.Host.Navigate(throne.Route(symbol))
	}
}

func (c *Page) needsRanking() bool {
	return !isAddress(c.query.Search) && (c.query.Search != "" || directory.Order(c.query.order) != directory.Newest)
}

// pending reports whether the listing on show will give way to a ranked one.
func (c *Page) pending() bool {
	return c.ranking.Running() || c.ranked != nil && (!c.live.Value.ranked || c.live.Value.order != c.query.order)
}

// unsorted reports whether the listing on show is of all tickers, but not in the order that was chosen.
func (c *Page) unsorted() bool { return c.query.Search == "" && c.live.Value.order != c.query.order }

func (c *Page) status() string {
	if c.pending() {
		return kit.Pick(c.query.Search == "", "Sorting", "Searching names") + c.progress + "…"
	}
	return text.Count(c.live.Value.Total, "ticker")
}

// rank follows a change of the search or the order.
func (c *Page) rank() {
	c.ranking.Stop()
	c.ranked, c.progress = nil, ""
	if c.read(); !c.needsRanking() || c.App.Chain == nil || parts.Undeployed(c.App) {
		return
	}
	source, all, search, order := c.source, parts.Census(c.App), c.query.Search, directory.Order(c.query.order)
	if order != directory.Newest {
		all.Expire(c.App.Chain.Clock().Now())
	}
	c.ranking.Start(c, func(ctx context.Context) (func(), error) {
		symbols, err := source.Rank(ctx, c.App.Chain, all, search, order, func(read, total int) {
			c.App.Deliver(ctx, func() { c.progress = ", " + text.Count(total-read, "ticker") + " to go" })
		})
		return func() {
			c.ranked, c.progress = symbols, ""
			c.read()
		}, err
	})
}

func (c *Page) read() {
	if parts.Undeployed(c.App) {
		return
	}
	source, q, ranked := c.source, c.query, c.ranked
	name := kit.Pick(q == query{}, "directory", "")
	c.chase.Reset()
	c.live.Switch(c.App, name, func(ctx context.Context, r chain.Reader, _ common.Address) (listing, error) {
		if ranked == nil {
			return c.details.read(r, func(r chain.Reader) (*directory.Listing, error) { return source.Read(ctx, r, q.Query) })
		}
		l, err := c.details.read(r, func(r chain.Reader) (*directory.Listing, error) { return source.ReadRanked(ctx, r, q.Query, ranked) })
		l.ranked, l.order = true, q.order
		return l, err
	})
}

// turn follows any other change of the query.
func (c *Page) turn() {
	c.App.Host.ReplaceRoute(route(c.query))
	c.read()
}

func (c *Page) turnPage() {
	c.turn()
	c.App.Focus("tickers-title")
}

func (c *Page) sort() {
	c.query.Page = 0
	c.App.Host.ReplaceRoute(route(c.query))
	c.rank()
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
		c.query.Query = directory.Query{Search: search}
		c.sort()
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

func isAddress(search string) bool { return common.IsHexAddress(search) }

// launchable is a search as the launch page takes it: an address, a symbol, or nothing.
func launchable(search string) string {
	if isAddress(search) {
		return search
	}
	symbol, _ := throne.ParseSymbol(search)
	return symbol
}
