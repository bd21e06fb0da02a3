package dynasty

import (
	"context"
	"strconv"

	"throne/internal/tickerlink"
	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/pledge"
	"throne/wasm/throne/stakers"
)

// logBudget is the most requests for logs that opening a challenge makes.
const logBudget = 8

// Challenge is one challenge of the log. Opening it reads its stakers.
type Challenge struct {
	kit.Wired
	Info *lens.ChallengeInfo
	Head chain.Head
	// Expanded makes it start open.
	Expanded bool

	open       bool
	reading    kit.Task
	ledger     stakers.Ledger
	settlement *pledge.Settlement
	saveErr    error
	page       int
}

// Init runs before the first render.
func (c *Challenge) Init() { c.open = c.Expanded }

func (c *Challenge) url() string {
	return tickerlink.Link{Symbol: c.Info.Symbol, Challenge: c.Info.ID}.URL(c.App.Host.URL())
}

func (c *Challenge) summary() string {
	kind := map[uint8]string{throne.StatusLive: "Live", throne.StatusWon: "Successful", throne.StatusFailed: "Failed"}[c.Info.Status]
	return kind + " challenge of " + text.Date(c.Info.OpenedAt) + ": " +
		amount.ShortETH(c.Info.ChallengerStake) + " against " + amount.ShortETH(c.Info.ReigningStake)
}

func (c *Challenge) toggle() { c.open = !c.open }

// current reports whether the stakers on hand add up to the challenge as it stands.
func (c *Challenge) current() bool {
	return c.settlement != nil && c.settlement.Totals == throne.Totals(c.Info)
}

// Compute follows a live challenge for as long as it is open.
func (c *Challenge) Compute() {
	if !c.open || c.reading.Running() || c.reading.Err != nil || c.current() {
		return
	}
	ledger, info, head := c.ledger, *c.Info, c.Head.Number
	c.reading.Start(c, func(ctx context.Context) (func(), error) {
		err := ledger.Extend(ctx, c.App.Chain, c.App.Deployment.Registry, &info, head, logBudget)
		c.App.Deliver(ctx, func() { c.ledger = ledger }) // a read that ran out of requests goes on from here
		if err != nil {
			return nil, err
		}
		settlement, err := ledger.Settle()
		return func() { c.settlement = settlement }, err
	})
}

func (c *Challenge) export() {
	name := c.Info.Symbol + "-challenge-" + strconv.FormatUint(c.Info.ID, 10) + ".csv"
	c.saveErr = c.App.Host.Download(name, "text/csv", c.ledger.CSV(c.settlement))
}
