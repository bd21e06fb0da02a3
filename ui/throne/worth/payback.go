package worth

import (
	"throne/wasm/text"
	"throne/wasm/throne/income"
	"throne/wasm/throne/launch"
)

// shortestHistory is the least time from which a rate is drawn. One trade in a minute is no rate.
const shortestHistory = 3600

// payback says how long fees would take to add up to the stake, and what that rests on. It goes by the period on show
// once its totals are known, and until then by this reign, which needs no logs.
func (c *Card) payback() (time, basis string) {
	t := c.Ticker
	eth, tokens, since, name := t.Reigns[0].EarnedEth, t.Reigns[0].EarnedToken, t.Info.ReignStart, periodNames[income.Reign]
	if c.asOf != nil && c.total(income.ETH) != nil && c.total(income.Token) != nil {
		eth, tokens, since, name = *c.total(income.ETH), *c.total(income.Token), c.series.Start, periodNames[c.readPeriod]
	}
	if t.Head.Time < since+shortestHistory {
		return "Too early to say", "This reign is less than an hour old."
	}
	earned, basis := eth, "History, not a forecast: the time for fees to equal that stake, at the rate of "+name
	if !tokens.IsZero() {
		market := launch.MarketOf(&t.TickerPage)
		worth, ok := market.Worth(tokens)
		if _, overflow := earned.AddOverflow(&eth, &worth); !ok || overflow {
			return "Unknown", "The fees in this token cannot be valued."
		}
		basis += ", with tokens at today's price"
	}
	seconds, ok := income.Payback(c.entry.Stake, earned, t.Head.Time-since)
	if !ok {
		return "Never", "History, not a forecast: " + name + " has earned too little."
	}
	return text.Duration(seconds), basis + ". A winning stake also comes back."
}

// periodNames are in the order of income.Period.
var periodNames = []string{"the last day", "the last week", "this reign"}
