package portfolio

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/chain"
	"throne/wasm/throne/census"
	"throne/wasm/throne/portfolio"
	"throne/wasm/usd"
)

// fewTokens is how many one call asks. While there are no more, every refresh asks them all.
const fewTokens = 400

// balances is the page's second read: the wallet's tokens, and the profiles of all the tickers that the page lists.
type balances struct {
	kit.Live[*portfolio.Tokens]
	of  *portfolio.Portfolio
	key string
}

func (b *balances) stop() {
	b.Stop()
	b.of, b.key = nil, ""
}

// follow starts afresh when a ticker is launched or the portfolio lists others, and otherwise leaves reading to the feed.
func (b *balances) follow(app *kit.App, p *portfolio.Portfolio) {
	if p == b.of {
		return
	}
	listed := listedSymbols(p)
	key := strings.Join(append(listed, strconv.FormatUint(p.Rest.Tickers, 10)), " ")
	if b.of = p; key == b.key {
		return
	}
	b.key = key

	file, all, gallery := &app.Deployment, parts.Census(app), parts.Gallery(app)
	all.Expire(app.Chain.Clock().Now())
	var candidates []census.Token // nil until every token has been read
	dropped := 0                  // of the tokens that are no longer asked, how many were silent
	b.Switch(app, "", func(ctx context.Context, r chain.Reader, _ common.Address) (_ *portfolio.Tokens, err error) {
		if candidates == nil {
			if candidates, _, err = all.Read(ctx, app.Chain, file, nil); err != nil {
				return nil, err
			}
		}
		tokens, err := portfolio.ReadTokens(ctx, app.Chain, p.Wallet, candidates)
		if err != nil {
			return nil, err
		}
		symbols := slices.Clone(listed)
		for i := range tokens.Balances {
			symbols = append(symbols, tokens.Balances[i].Symbol)
		}
		if tokens.Silent += dropped; len(candidates) > fewTokens {
			dropped = tokens.Silent
			candidates = slices.DeleteFunc(slices.Clone(candidates), func(t census.Token) bool { return !slices.Contains(symbols, t.Symbol) })
		}

		var batch chain.Batch
		value := tokens.Value(&batch, file)
		usd.Ask(&batch, file)
		if err := gallery.Read(ctx, r, file, &batch, symbols[:min(len(symbols), maxFaces)]); err != nil {
			return nil, err
		}
		return tokens, value()
	})
}

// maxFaces keeps the pictures of one request under 2 MB. Tickers beyond it show their generated marks.
const maxFaces = 100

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
	return slices.Clip(symbols)
}
