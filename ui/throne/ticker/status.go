package ticker

import (
	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/settle"
)

// Status says in two lines what is happening to the throne, and leads to the rest. The holder is told what it means for them.
type Status struct {
	Live *feed

	now   uint64
	phase throne.Phase
}

// Compute runs before each render.
func (c *Status) Compute() {
	c.now = c.Live.Now()
	c.phase = c.Live.Value.Phase(c.now)
}

func (c *Status) news() string {
	yours := viewerHolds(c.Live)
	switch c.phase.Stage {
	case throne.Open:
		return kit.Pick(yours, "Nobody is challenging you. If someone does, you have 72 hours to defend.", "Anyone can try to take this throne and its fees, from 0.05 ETH.")
	case throne.Protected, throne.Cooldown:
		return kit.Pick(yours, "Your throne is safe until then.", "The holder is safe until then.")
	}
	result, err := settle.Settle(throne.Totals(c.Live.Value.Latest()))
	switch {
	case err != nil:
		return kit.Sentence(err)
	case yours:
		return parts.HolderNews(&result, c.phase.Stage == throne.Staking)
	}
	return result.Report(c.now, c.Live.Value.Latest().Deadline)
}

func (c *Status) challengerShare() string {
	totals := throne.Totals(c.Live.Value.Latest())
	return amount.Percent(amount.Scale(totals.Challenger, totals.Total(), amount.BasisPoints))
}
