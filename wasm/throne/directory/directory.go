// Package directory lists and finds tickers. A page of it costs one request, however many there are.
package directory

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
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
	// Search comes from ParseSearchOn. Blank lists every ticker, newest first.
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
	file  *deployment.File
	lens  lens.Contract
	index index
}

// New returns the directory of a deployment that has the Throne.
func New(file *deployment.File) *Directory { return &Directory{file: file, lens: lens.At(file.Lens)} }

// Read returns a page of the newest tickers, or of those with a symbol or a token that is searched for. The first search
// for a symbol also reads the list of all symbols. For names and for other orders, see [Directory.Rank].
func (d *Directory) Read(ctx context.Context, r chain.Reader, q Query) (*Listing, error) {
	if q.Search != "" {
		return d.search(ctx, r, q)
	}
	var (
		batch chain.Batch
		state lens.Context
		l     = &Listing{Query: q}
	)
	chain.Into(&batch, &state, d.lens.Context())
	rows := chain.Into(&batch, &l.Rows, d.lens.Tickers(amount.New(uint64(q.Page)*PageSize), amount.New(PageSize), true))
	d.addChallenges(&batch, l)
	if _, err := r.Read(ctx, &batch); err != nil {
		return nil, err
	}
	l.Total, l.Evidence = int(state.TickerCount), rows.Citation()
	return l, nil
}

// ReadRanked returns a page of the symbols that Rank gave for the query's search.
func (d *Directory) ReadRanked(ctx context.Context, r chain.Reader, q Query, symbols []string) (*Listing, error) {
	var batch chain.Batch
	l := &Listing{Query: q, Total: len(symbols)}
	rows := chain.Into(&batch, &l.Rows, d.lens.TickerRows(pageOf(symbols, q.Page)))
	if q.Search == "" {
		d.addChallenges(&batch, l)
	}
	if _, err := r.Read(ctx, &batch); err != nil {
		return nil, err
	}
	l.Evidence = rows.Citation()
	return l, nil
}

func (d *Directory) addChallenges(batch *chain.Batch, l *Listing) {
	size := amount.New(ChallengesSize)
	chain.Into(batch, &l.Staking, d.lens.LiveChallenges(true, amount.New(l.Query.Staking), size))
	chain.Into(batch, &l.Waiting, d.lens.LiveChallenges(false, amount.New(l.Query.Waiting), size))
}

func pageOf(symbols []string, page int) (tickers []common.Hash) {
	for _, symbol := range symbols[min(page*PageSize, len(symbols)):min((page+1)*PageSize, len(symbols))] {
		tickers = append(tickers, throne.TickerID(symbol))
	}
	return tickers
}
