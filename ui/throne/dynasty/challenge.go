package dynasty

import (
	"context"
	"strconv"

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

	open, reading bool
	ledger        stakers.Ledger
	settlement    *pledge.Settlement
	err           error
	page          int
}

func (c *Challenge) summary() string {
	kind := map[uint8]string{throne.StatusLive: "Live", throne.StatusWon: "Winning", throne.StatusFailed: "Failed"}[c.Info.Status]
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
	if !c.open || c.reading || c.err != nil || c.current() {
		return
	}
	c.reading = true
	ledger, info, head := c.ledger, *c.Info, c.Head.Number
	c.App.Go(func(ctx context.Context) {
		var settlement *pledge.Settlement
		err := ledger.Extend(ctx, c.App.Chain, c.App.Deployment.Registry, &info, head, logBudget)
		if err == nil {
			settlement, err = ledger.Settle()
		}
		c.App.Update(func() { c.reading, c.ledger, c.settlement, c.err = false, ledger, settlement, err })
	})
}

func (c *Challenge) export() {
	name := c.Info.Symbol + "-challenge-" + strconv.FormatUint(c.Info.ID, 10) + ".csv"
	c.err = c.App.Host.Download(name, "text/csv", c.settlement.CSV())
}
