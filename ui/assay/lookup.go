package assay

import (
	"context"
	"errors"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/assay/catalog"
	"throne/wasm/assay/holder"
	"throne/wasm/assay/position"
	"throne/wasm/chain"
)

const addressField = "assay-address"

// lookup is the form, and the answer to what was last submitted.
type lookup struct {
	address, ticker string
	addressErr      error
	asContract      bool

	asked     *question
	answer    kit.Task
	portfolio *position.Portfolio
	missing   string // the gap in the tokens that portfolio covers
	report    *holder.Report
}

type question struct {
	address common.Address
	ticker  string
	tokens  *catalog.Catalog // those known when it was asked
}

func (q *question) missesTokens(now *catalog.Catalog) bool {
	return q.ticker == "" && (q.tokens.Gap != now.Gap || len(q.tokens.Assets) != len(now.Assets))
}

func (c *Page) submit(asContract bool) {
	c.answer.Stop()
	c.asked, c.portfolio, c.report, c.asContract = nil, nil, nil, asContract
	address, err := c.App.Deployment.ParseAddress(c.address)
	if c.addressErr = err; err != nil {
		if errors.Is(err, amount.ErrEmpty) {
			c.answer.Err = errors.New("paste the address to check")
		}
		c.App.Focus(addressField)
		return
	}

	c.asked = &question{address: address, ticker: strings.TrimSpace(c.ticker)}
	route := "#/assay/" + address.Hex()
	if asContract {
		c.asked.ticker, route = "", "#/assay/contract/"+address.Hex()
	} else if c.asked.ticker != "" {
		route += "/" + c.asked.ticker
	}
	c.App.Host.ReplaceRoute(route)
	c.check()
}

func (c *Page) check() {
	c.asked.tokens = c.service.Catalog()
	q, asContract := *c.asked, c.asContract
	c.answer.Start(c, func(ctx context.Context) (func(), error) {
		if asContract {
			report, err := c.service.CheckContract(ctx, q.address)
			return func() { c.report = report }, err
		}
		if q.ticker == "" {
			all, err := c.service.Portfolio(ctx, q.address)
			return func() { c.portfolio, c.missing = &all, q.tokens.Gap }, err
		}
		p, err := c.service.Position(ctx, q.ticker, q.address)
		return func() {
			c.portfolio = &position.Portfolio{Head: chain.Head{Number: p.BlockNumber}, Positions: []*position.Position{p}}
		}, err
	})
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
