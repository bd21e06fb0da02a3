// Package directory lists and finds tickers. A page of it costs one request, however many there are.
package directory

import (
	"context"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne/bind/lens"
)

// How many tickers, and how many live challenges of each kind, a page holds.
const (
	PageSize       = 20
	ChallengesSize = 6
)

// Query selects a page.
type Query struct {
	Page int
	// Search is a symbol or part of one, or a token's address. Blank lists every ticker, newest first.
	Search string
	// Staking and Waiting are the first ids of the two lists of live challenges; zero is the start.
	Staking, Waiting uint64
}

// Listing is a page of the directory at one block.
type Listing struct {
	Query Query
	Rows  []lens.TickerRow
	// Total counts the tickers that match, on all pages.
	Total int
	// Staking are the challenges that take stakes, closing soonest first. Waiting are past their deadline.
	Staking, Waiting lens.LiveChallengesResult
	Evidence         chain.Citation // of Rows
}

// Directory reads listings. It is safe for concurrent use.
type Directory struct {
	lens  lens.Contract
	index index
}

// New returns the directory of a deployment that has the Throne.
func New(file *deployment.File) *Directory { return &Directory{lens: lens.At(file.Lens)} }

// Read returns a page. The first search for a symbol also reads the list of all symbols.
func (d *Directory) Read(ctx context.Context, r chain.Reader, q Query) (*Listing, error) {
	if q.Search != "" {
		return d.search(ctx, r, q)
	}
	var (
		batch chain.Batch
		state lens.Context
		size  = amount.New(ChallengesSize)
		l     = &Listing{Query: q}
	)
	chain.Into(&batch, &state, d.lens.Context())
	rows := chain.Into(&batch, &l.Rows, d.lens.Tickers(amount.New(uint64(q.Page)*PageSize), amount.New(PageSize), true))
	chain.Into(&batch, &l.Staking, d.lens.LiveChallenges(true, amount.New(q.Staking), size))
	chain.Into(&batch, &l.Waiting, d.lens.LiveChallenges(false, amount.New(q.Waiting), size))
	if _, err := r.Read(ctx, &batch); err != nil {
		return nil, err
	}
	l.Total, l.Evidence = int(state.TickerCount), rows.Citation()
	return l, nil
}
