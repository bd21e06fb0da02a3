package assay

import (
	"context"
	"errors"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/weburl"
	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/holder"
	"throne/wasm/assay/position"
	"throne/wasm/assay/reading"
	"throne/wasm/chain"
)

const addressField = "assay-address"

// lookup is the form, and the answer to what was last submitted.
type lookup struct {
	address, ticker string
	addressErr      error
	asContract      bool

	asked *question
	// answer finds the token that was named, or judges the contract. Neither needs repeating, as positions do.
	answer    kit.Task
	report    *holder.Report
	positions kit.Live[holdings]
	following bool // whether positions is about what was asked
}

type question struct {
	address common.Address
	ticker  string
	tokens  *catalog.Catalog // those known when it was asked
}

// holdings is a portfolio, with the gap in the tokens that it covers.
type holdings struct {
	position.Portfolio
	gap string
}

func (q *question) missesTokens(now *catalog.Catalog) bool {
	return q.ticker == "" && (q.tokens.Gap != now.Gap || len(q.tokens.Assets) != len(now.Assets))
}

func (c *Page) submit(asContract bool) {
	c.answer.Stop()
	c.positions.Stop()
	c.asked, c.report, c.following, c.asContract = nil, nil, false, asContract
	address, err := c.App.Deployment.ParseAddress(c.address)
	if c.addressErr = err; err != nil {
		if errors.Is(err, amount.ErrEmpty) {
			c.answer.Err = errors.New("paste the address to check")
		}
		c.App.Focus(addressField)
		return
	}

	c.asked = &question{address: address, ticker: bare(c.ticker)}
	route := "#/assay/" + address.Hex()
	if asContract {
		c.asked.ticker, route = "", "#/assay/contract/"+address.Hex()
	} else if c.asked.ticker != "" {
		route += "/" + weburl.Escape(c.asked.ticker)
	}
	c.App.Host.ReplaceRoute(route)
	c.check()
}

func (c *Page) check() {
	c.asked.tokens = c.service.Catalog()
	q := *c.asked
	if q.ticker != "" {
		c.answer.Start(c, func(ctx context.Context) (func(), error) {
			asset, err := c.service.Find(ctx, q.ticker)
			return func() { c.followOne(q, asset) }, err
		})
		return
	}
	c.followAll(q)
	if c.asContract {
		c.answer.Start(c, func(ctx context.Context) (func(), error) {
			report, err := c.service.CheckContract(ctx, q.address)
			return func() { c.report = report }, err
		})
	}
}

func (c *Page) followAll(q question) {
	c.following = true
	c.positions.Switch(c.App, "assay/"+q.address.Hex(), func(ctx context.Context, r chain.Reader, _ common.Address) (holdings, error) {
		held, err := reading.HeldThrough(ctx, r, q.tokens, q.address, 0)
		return holdings{position.Gather(held, q.address, len(q.tokens.Assets)), q.tokens.Gap}, err
	})
}

func (c *Page) followOne(q question, asset catalog.Asset) {
	c.following = true
	name := "assay/" + q.address.Hex() + "/" + asset.Token.Hex()
	c.positions.Start(c.App, name, func(ctx context.Context, r chain.Reader, _ common.Address) (holdings, error) {
		s, err := reading.Through(ctx, r, q.tokens, reading.Query{Assets: []catalog.Asset{asset}, Holder: &q.address})
		if err != nil {
			return holdings{}, err
		}
		one := position.Judge(s.Readings[0], q.address, s.Head)
		return holdings{Portfolio: position.Portfolio{Head: s.Head, Positions: []*position.Position{one}}}, nil
	})
}

// bare is a ticker without the "$" and the spaces that people put round it.
func bare(ticker string) string {
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(ticker), "$"))
}

// suggestion is the ticker to offer in place of an unknown one.
func suggestion(err error) string {
	if unknown, ok := errors.AsType[*catalog.UnknownError](err); ok {
		return unknown.DidYouMean
	}
	return ""
}

func (c *Page) takeSuggestion() {
	c.ticker = suggestion(c.answer.Err)
	c.submit(false)
}

func (c *Page) connected() bool {
	_, connected := c.App.Viewer()
	return connected
}

// fillIn checks the visitor's wallet or, as an example, the address that tokens are burnt to.
func (c *Page) fillIn() {
	c.address = "0x000000000000000000000000000000000000dEaD"
	if viewer, connected := c.App.Viewer(); connected {
		c.address = viewer.Hex()
	}
	c.submit(false)
}
