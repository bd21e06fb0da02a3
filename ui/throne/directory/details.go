package directory

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/chain"
	"throne/wasm/throne/census"
	"throne/wasm/throne/directory"
	"throne/wasm/usd"
)

// details is the page's second read: the prices and the profiles of the tickers that the first has named.
type details struct {
	kit.Live[census.Prices]
	of      *directory.Listing
	symbols []string
	pools   int
}

// follow reads again as soon as a listing shows other tickers, and otherwise leaves that to the feed.
func (d *details) follow(app *kit.App, l *directory.Listing) {
	if l == d.of {
		return
	}
	var tokens []census.Token
	var symbols []string
	for i := range l.Rows {
		if symbols = append(symbols, l.Rows[i].Info.Symbol); l.Rows[i].HasPool {
			tokens = append(tokens, census.TokenOf(&l.Rows[i]))
		}
	}
	for _, challenge := range slices.Concat(l.Staking.Rows, l.Waiting.Rows) {
		symbols = append(symbols, challenge.Symbol)
	}
	if d.of = l; slices.Equal(symbols, d.symbols) && len(tokens) == d.pools {
		return
	}
	d.symbols, d.pools = symbols, len(tokens)
	if len(symbols) == 0 || len(tokens) == 0 && !app.Deployment.HasProfiles() {
		d.Stop()
		return
	}
	file, gallery := &app.Deployment, parts.Gallery(app)
	d.Switch(app, "", func(ctx context.Context, r chain.Reader, _ common.Address) (census.Prices, error) {
		var batch chain.Batch
		prices := census.AskSpotPrices(&batch, file, tokens)
		usd.Ask(&batch, file)
		if err := gallery.Read(ctx, r, file, &batch, symbols); err != nil {
			return nil, err
		}
		return prices(), nil
	})
}

// known is nil while prices cannot be read, so that none goes on show after its time.
func (d *details) known() census.Prices {
	switch {
	case d.Err != nil:
		return nil
	case !d.Loaded:
		return census.Prices{}
	}
	return d.Value
}
