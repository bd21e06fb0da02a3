package portfolio

import (
	"context"
	"slices"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/throne/portfolio"
	"throne/wasm/wallet"
)

// tokenSearch asks the tokens that a refresh does not: the older and the unvetted. It asks once, and again after each of
// the visitor's transactions, since a claim can pay in any token.
type tokenSearch struct {
	kit.Task
	started   bool
	confirmed string // the latest confirmed transaction when it started
}

func (t *tokenSearch) reset() {
	t.Stop()
	t.started = false
}

func (c *Page) searchTokens() {
	t, confirmed := &c.tokenSearch, latestConfirmed(c.App)
	if !c.live.Value.beyond || t.started && t.confirmed == confirmed {
		return
	}
	t.started, t.confirmed = true, confirmed
	balances, all := c.balances, parts.Census(c.App)
	all.Expire(c.App.Chain.Clock().Now())
	t.Start(c, func(ctx context.Context) (func(), error) {
		found, err := portfolio.SearchTokens(ctx, c.App.Chain, balances.file, all, balances.wallet)
		return func() {
			balances.found.Store(found)
			c.live.Refresh()
		}, err
	})
}

func latestConfirmed(app *kit.App) string {
	list, _ := app.Flow.Transactions()
	if at := slices.IndexFunc(list, func(tx wallet.Transaction) bool { return tx.Status == wallet.Confirmed }); at >= 0 {
		return list[at].ID
	}
	return ""
}
