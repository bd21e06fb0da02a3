package portfolio

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/census"
	"throne/wasm/throne/directory"
	"throne/wasm/throne/portfolio"
	"throne/wasm/throne/profile"
	"throne/wasm/usd"
)

// maxFaces keeps the pictures of one request under 2 MB. Tickers beyond it show their generated marks.
const maxFaces = 100

// snapshot is a portfolio with the wallet's tokens.
type snapshot struct {
	*portfolio.Portfolio
	// tokens is nil until a read has asked for them.
	tokens *portfolio.Tokens
	// lacking says that the read named a ticker that it had not asked about.
	lacking bool
	// beyond says that there are tokens which only a search can ask, and searched that tokens has what one found.
	beyond, searched bool
}

// whole reports whether no token is left to ask.
func (s *snapshot) whole() bool { return s.tokens != nil && (s.searched || !s.beyond) }

// balances adds to each read of one wallet's portfolio its balances of the newest tokens and of those that a search has
// found, and the profiles of the tickers that the last read named. So a refresh stays one request.
type balances struct {
	file    *deployment.File
	gallery *profile.Gallery
	wallet  common.Address
	last    atomic.Pointer[named]
	found   atomic.Pointer[portfolio.Tokens]
}

type named struct {
	newest  []census.Token
	symbols []string
}

func (b *balances) read(r chain.Reader, rest func(chain.Reader) (*portfolio.Portfolio, error)) (s snapshot, err error) {
	if _, stored := r.(*chain.Recording); stored {
		s.Portfolio, err = rest(r)
		return s, err
	}
	var (
		rows        []lens.TickerRow
		last, found = b.last.Load(), b.found.Load()
		asked       = cmp.Or(last, &named{})
		value       func() (*portfolio.Tokens, error)
	)
	s.searched, found = found != nil, cmp.Or(found, &portfolio.Tokens{})
	symbols := slices.Clone(asked.symbols)
	for i := range found.Balances {
		symbols = append(symbols, found.Balances[i].Symbol)
	}
	s.Portfolio, err = rest(b.gallery.Along(r, b.file, symbols[:min(len(symbols), maxFaces)], func(batch *chain.Batch) {
		chain.Into(batch, &rows, lens.At(b.file.Lens).Tickers(amount.New(0), amount.New(directory.PageSize), true))
		value = found.Ask(batch, b.file, b.wallet, asked.newest)
		usd.Ask(batch, b.file)
	}))
	if err == nil && last != nil {
		s.tokens, err = value()
	}
	if err != nil {
		return s, err
	}

	now := &named{symbols: listedSymbols(s.Portfolio)}
	s.beyond = s.Rest.Tickers > uint64(len(rows))
	for i := range rows {
		now.newest, now.symbols = append(now.newest, census.TokenOf(&rows[i])), append(now.symbols, rows[i].Info.Symbol)
		s.beyond = s.beyond || !rows[i].Launched
	}
	s.lacking = last == nil || slices.ContainsFunc(now.symbols, func(symbol string) bool { return !slices.Contains(asked.symbols, symbol) })
	b.last.Store(now)
	return s, nil
}

func listedSymbols(p *portfolio.Portfolio) (symbols []string) {
	for i := range p.Holdings {
		symbols = append(symbols, p.Holdings[i].Row.Info.Symbol)
	}
	for i := range p.Stakes {
		symbols = append(symbols, p.Stakes[i].Info.Symbol)
	}
	for i := range p.Coalitions {
		symbols = append(symbols, p.Coalitions[i].Challenge.Symbol)
	}
	return symbols
}
