package coalition

import (
	"context"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/coalition"
	"throne/wasm/throne/income"
)

// History shows what a share would have earned over the last week. It reads that week's logs once it is on the page.
type History struct {
	kit.Wired
	Ticker  *throne.Ticker
	Preview *coalition.Preview

	reading kit.Task
	known   bool
	week    [2]uint256.Int // the throne's income, by income's currencies
}

// Init runs before the first render.
func (c *History) Init() { c.read() }

func (c *History) read() {
	ticker, cache := c.Ticker, c.App.Cache()
	c.reading.StartAfterTyping(c, func(ctx context.Context) (func(), error) {
		series := income.Load(cache, income.Week)
		err := series.Extend(ctx, c.App.Chain, c.App.Deployment.Hook, ticker, income.Week, logBudget)
		_ = income.Save(cache, income.Week, &series) // only spares requests next time
		eth, ethKnown := series.Total(income.ETH, ticker.EthFees.Accrued)
		token, tokenKnown := series.Total(income.Token, ticker.TokenFees.Accrued)
		return func() { c.known, c.week = ethKnown && tokenKnown, [...]uint256.Int{eth, token} }, err
	})
}

func (c *History) earned(part coalition.Part) string {
	return swap.ETH.Short(part.Of(c.week[income.ETH])) + " and " + c.Ticker.Asset().Short(part.Of(c.week[income.Token]))
}
