package grade

import (
	"context"
	"errors"
	"slices"
	"strings"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/assay"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/mandate"
	"throne/wasm/assay/rules"
	"throne/wasm/assay/sweep"
	"throne/wasm/text"
)

// Verdict sweeps the chain for findings, and grades a mandate against the one that is chosen.
type Verdict struct {
	kit.Wired
	kit.Form[choice]
	Mandate *mandate.Mandate // nil while there is a Fault
	Fault   error

	service  *assay.Service
	sweeping kit.Task
	board    *sweep.Board

	// A browser cannot fetch an off-chain quote, so a cross-surface finding takes one that the visitor types.
	quoting  kit.Task
	quoted   quoteRequest
	mixed    *sweep.Board
	quoteErr error

	symbols  []string // that have a finding of the chosen kind, worst first
	finding  *finding.Finding
	ruling   *mandate.Ruling
	evidence kit.Feed
}

type choice struct {
	hazard        int
	ticker, quote string
}

type quoteRequest struct {
	symbol string
	usd8   amount.JSON
}

// The kinds of finding that can be chosen.
const (
	shareCount = iota
	priceMix
	stalePrice
)

var hazardNames = []string{"Share count", "Price mix", "Stale price"}

func (c *Verdict) isChosenKind(f *finding.Finding) bool {
	switch f.Class {
	case finding.ShareCount:
		return c.Fields.hazard == shareCount
	case finding.CrossSurface:
		return c.Fields.hazard == priceMix
	}
	return c.Fields.hazard == stalePrice && slices.Contains(mandate.Judged, f.Class)
}

// Init starts the sweep.
func (c *Verdict) Init() {
	if c.App.Chain == nil {
		c.sweeping.Err = errors.New("this copy of the site has no chain to read")
	} else if c.service, c.sweeping.Err = assay.New(c.App.Chain, &c.App.Deployment, c.App.Cache()); c.service != nil {
		c.sweep()
	}
}

// sweep shows the findings of the known tokens first, since the search for newer ones can take a while.
func (c *Verdict) sweep() {
	c.sweeping.Start(c, func(ctx context.Context) (func(), error) {
		known := len(c.service.Catalog().Assets)
		board, err := c.service.Sweep(ctx, nil)
		if err != nil {
			return nil, err
		}
		c.App.Deliver(ctx, func() { c.board, c.quoted = board, quoteRequest{} })
		if len(c.service.Discover(ctx).Assets) == known {
			return func() {}, nil
		}
		fuller, err := c.service.Sweep(ctx, nil)
		return func() { c.board = fuller }, err
	})
}

// Compute finds the chosen finding and adjudicates.
func (c *Verdict) Compute() {
	c.symbols, c.finding, c.ruling = nil, nil, nil
	if c.board == nil {
		return
	}
	board := c.board
	for _, f := range board.Findings {
		if c.isChosenKind(f) {
			c.symbols = append(c.symbols, f.Symbol)
		}
	}
	if c.Fields.hazard == priceMix {
		for _, unquoted := range board.Unquoted {
			c.symbols = append(c.symbols, unquoted.Symbol)
		}
		board = c.withQuote()
	}
	if board != nil {
		for _, f := range board.Findings {
			if c.isChosenKind(f) && f.Symbol == c.symbol() {
				c.finding = f
			}
		}
	}
	if c.finding == nil {
		c.App.Cite(&c.evidence, nil)
		return
	}
	c.App.Cite(&c.evidence, c.finding.Calls)
	if c.Mandate != nil {
		asset, _ := c.service.Catalog().ByAddress(c.finding.Token)
		// This page's own sweep has reproduced the finding.
		c.ruling = mandate.Adjudicate(c.Mandate, mandate.Case{Finding: c.finding, Asset: asset, Check: c.finding.Verification})
	}
}

// plainest is the share count to start from: it is easy to follow, and stays put as more tokens are found.
const plainest = "CRWD"

// symbol is the first that starts with what is typed, unless one is exactly that.
func (c *Verdict) symbol() (first string) {
	typed := strings.ToUpper(strings.TrimPrefix(text.Fold(c.Fields.ticker), "$"))
	if typed == "" && slices.Contains(c.symbols, plainest) {
		return plainest
	}
	for _, symbol := range c.symbols {
		if upper := strings.ToUpper(symbol); upper == typed || first == "" && strings.HasPrefix(upper, typed) {
			first = symbol
		}
	}
	return first
}

// withQuote returns the board of the chosen token with the typed quote, once that has been read.
func (c *Verdict) withQuote() *sweep.Board {
	usd8, err := amount.Parse(strings.TrimPrefix(text.Fold(c.Fields.quote), "$"), rules.USDDecimals)
	if c.quoteErr = err; err == nil && usd8.IsZero() {
		c.quoteErr = errors.New("a price is above zero")
	}
	if c.quoteErr != nil || c.symbol() == "" {
		return nil
	}
	if asked := (quoteRequest{c.symbol(), amount.JSON(usd8)}); asked != c.quoted {
		c.quoted, c.mixed = asked, nil
		c.quoting.StartAfterTyping(c, func(ctx context.Context) (func(), error) {
			board, err := c.service.CheckSymbol(ctx, asked.symbol, func(context.Context, string) (*finding.Quote, error) {
				return &finding.Quote{MidUSD8: asked.usd8}, nil
			})
			if err == nil && board.Count(finding.CrossSurface) == 0 {
				err = errors.New(asked.symbol + " has no fresh price to hold that against")
			}
			return func() { c.mixed = board }, err
		})
	}
	return c.mixed
}
