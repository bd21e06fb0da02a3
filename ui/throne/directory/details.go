package directory

import (
	"slices"
	"sync/atomic"

	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne/census"
	"throne/wasm/throne/directory"
	"throne/wasm/throne/profile"
	"throne/wasm/usd"
)

// listing is a page of tickers with their prices.
type listing struct {
	*directory.Listing
	prices census.Prices
	// lacking says that the read named a ticker whose price or profile it had not asked for.
	lacking bool
	// ranked says that the page comes from a ranking, in this order.
	ranked bool
	order  int
}

// details adds to each read of the page the prices and the profiles of the tickers that the last one named, so that a
// refresh stays one request.
type details struct {
	file    *deployment.File
	gallery *profile.Gallery
	last    atomic.Pointer[named]
}

type named struct {
	pools   []census.Token
	symbols []string
}

func (d *details) read(r chain.Reader, page func(chain.Reader) (*directory.Listing, error)) (l listing, err error) {
	if _, stored := r.(*chain.Recording); stored {
		l.Listing, err = page(r)
		return l, err
	}
	asked, prices := d.last.Load(), func() census.Prices { return census.Prices{} }
	if asked != nil {
		r = d.gallery.Along(r, d.file, asked.symbols, func(batch *chain.Batch) {
			prices = census.AskSpotPrices(batch, d.file, asked.pools)
			usd.Ask(batch, d.file)
		})
	}
	if l.Listing, err = page(r); err != nil {
		return l, err
	}
	now := d.namedIn(l.Listing)
	l.prices = prices()
	l.lacking = slices.ContainsFunc(now.pools, func(t census.Token) bool { return l.prices[t.Symbol] == nil }) ||
		slices.ContainsFunc(now.symbols, func(symbol string) bool { return asked == nil || !slices.Contains(asked.symbols, symbol) })
	d.last.Store(now)
	return l, nil
}

func (d *details) namedIn(l *directory.Listing) *named {
	var n named
	for i := range l.Rows {
		if n.symbols = append(n.symbols, l.Rows[i].Info.Symbol); l.Rows[i].HasPool {
			n.pools = append(n.pools, census.TokenOf(&l.Rows[i]))
		}
	}
	for _, challenge := range slices.Concat(l.Staking.Rows, l.Waiting.Rows) {
		n.symbols = append(n.symbols, challenge.Symbol)
	}
	if !d.file.HasProfiles() {
		n.symbols = nil
	}
	return &n
}
