// Package assay is the page at #/assay: the position check, the contract check, the wall and agents' attestations.
package assay

import (
	"context"
	"errors"
	"strings"

	"throne/ui/assay/internal/grade"
	"throne/ui/kit"
	"throne/wasm/assay"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/sweep"
	"throne/wasm/chain"
)

// Page sweeps the tokens that it knows, and only then searches the factory's logs for more.
type Page struct {
	kit.Wired
	lookup
	agent string // the id in the route

	service *assay.Service
	wall    kit.Task
	board   *sweep.Board
	swept   *catalog.Catalog // the tokens of board

	evidence kit.Feed

	searching    kit.Task
	searchedPart uint64 // per cent
}

// New opens the page. rest is empty, "ADDRESS", "ADDRESS/TICKER", "contract/ADDRESS", "agent/ID" or "mandate".
func New(rest string) kit.Page {
	switch word, id, _ := strings.Cut(rest, "/"); word {
	case "mandate":
		return grade.New()
	case "agent":
		return &Page{agent: id}
	}
	c := new(Page)
	rest, c.asContract = strings.CutPrefix(rest, "contract/")
	c.address, c.ticker, _ = strings.Cut(rest, "/")
	return c
}

// Title implements kit.Page.
func (c *Page) Title() string { return "Assay" }

// Init starts the sweep, and the check that the route asks for.
func (c *Page) Init() {
	if c.App.Chain == nil {
		if c.App.Host != nil {
			c.wall.Err = errors.New("this copy of the site has no chain to read")
		}
		return
	}
	if c.service, c.wall.Err = assay.New(c.App.Chain, &c.App.Deployment, c.App.Cache()); c.wall.Err != nil {
		return
	}
	c.service.Progress = func(done, total uint64) {
		c.App.Update(func() { c.searchedPart = 100 * done / max(total, 1) })
	}
	if c.address != "" {
		c.submit(c.asContract)
	}
	c.sweep(c.search)
}

// Compute offers the wall's reads to "Verify this page". Those of the positions are their feed's.
func (c *Page) Compute() {
	var cited []chain.Citation
	if c.board != nil {
		for _, f := range c.board.Findings {
			cited = append(cited, f.Calls...)
		}
	}
	c.App.Cite(&c.evidence, cited)
}

// sweep reads the wall again and, if that works, calls then under the lock.
func (c *Page) sweep(then func()) {
	tokens := c.service.Catalog()
	c.wall.Start(c, func(ctx context.Context) (func(), error) {
		board, err := sweep.Run(ctx, c.App.Chain, tokens, sweep.Options{})
		return func() {
			c.board, c.swept = board, tokens
			then()
		}, err
	})
}

// search looks for newer tokens, and repeats whatever was checked without them.
func (c *Page) search() {
	c.searchedPart = 0
	c.searching.Start(c, func(ctx context.Context) (func(), error) {
		found := c.service.Discover(ctx)
		return func() {
			if len(found.Assets) == len(c.swept.Assets) {
				c.board.CatalogGap, c.swept = found.Gap, found
			} else {
				c.sweep(func() {})
			}
			if c.asked != nil && c.asked.missesTokens(found) {
				c.check()
			}
		}, nil
	})
}

func (c *Page) busy() bool { return c.service == nil || c.wall.Running() || c.searching.Running() }
