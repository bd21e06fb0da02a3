package share

import (
	"strconv"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/settle"
)

const (
	cardID   = "share-card"
	barWidth = 1040
	minBar   = 20 // so that the bond alone still shows
)

// Card draws a ticker or its contest. It is styled by attributes, since the picture made of it has no style sheet,
// and gives times and not countdowns, since it will be seen later.
type Card struct {
	Ticker *throne.Ticker
	Now    uint64

	headline, closing string
	figures           [2]figure
	challengerWidth   uint64
}

type figure struct{ label, value string }

// Compute runs before each render.
func (c *Card) Compute() {
	t, phase := c.Ticker, c.Ticker.Phase(c.Now)
	if phase.Contested() {
		if result, err := settle.Settle(throne.Totals(t.Latest())); err == nil {
			c.drawContest(&result, phase.Stage == throne.Staking)
			return
		}
	}
	c.headline, c.challengerWidth = "Whoever holds the throne earns the fees", 0
	c.figures = [2]figure{
		{"Of each trade", kit.Pick(t.Pool.Exists, amount.Percent(uint64(t.Pool.CutBps)), "No pool yet")},
		{"Earned so far in ETH", amount.ShortETH(t.EthFees.Accrued)},
	}
	c.closing = "Anyone can challenge for it" + kit.Pick(phase.Stage == throne.Open, "", " from "+text.DateTime(phase.Until))
}

func (c *Card) drawContest(result *settle.Result, staking bool) {
	switch challenger := result.Winner == settle.Challenger; {
	case !staking:
		c.headline = kit.Pick(challenger, "The challenger takes the throne", "The holder keeps the throne")
	case result.LeadsBelowQuorum():
		c.headline = "The challenger needs " + amount.ShortETH(result.ToFlip) + " more"
	case result.Totals.Challenger == result.Totals.Reigning:
		c.headline = "The sides are level"
	default:
		c.headline = kit.Pick(challenger, "The challenger is ahead", "The holder is ahead")
	}
	totals := &result.Totals
	c.figures = [2]figure{{"For the challenger", amount.ShortETH(totals.Challenger)}, {"For the holder", amount.ShortETH(totals.Reigning)}}
	c.challengerWidth = max(amount.Scale(totals.Challenger, totals.Total(), barWidth), minBar)
	c.closing = kit.Pick(staking, "Staking closes ", "Staking closed ") + text.DateTime(c.Ticker.Latest().Deadline)
}

// symbolSize fits the widest letters beside the crown.
func (c *Card) symbolSize() string { return strconv.Itoa(min(96, 900/(len(c.Ticker.Info.Symbol)+1))) }

func (c *Card) summary() string {
	words := "$" + c.Ticker.Info.Symbol + ". " + c.headline + ". "
	for _, figure := range c.figures {
		words += figure.label + ": " + figure.value + ". "
	}
	return words + c.closing + "."
}
