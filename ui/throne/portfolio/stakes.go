package portfolio

import (
	"cmp"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/portfolio"
	"throne/wasm/wallet"
)

// Stakes lists a wallet's unclaimed stakes, and collects all that are due in one transaction.
type Stakes struct {
	kit.Wired
	Of        *portfolio.Portfolio
	Now       uint64
	Own       bool
	Recipient *parts.RecipientInput

	page int
	throne.Tally
	err error
}

// Compute runs before each render.
func (c *Stakes) Compute() {
	c.Tally, c.err = throne.Tally{}, nil
	for i := range c.Of.Stakes {
		c.err = cmp.Or(c.err, c.Add(&c.Of.Stakes[i].ChallengeRow, c.Now))
	}
}

func (c *Stakes) state(info *lens.ChallengeInfo) string {
	if info.Status != throne.StatusLive {
		return kit.Pick(info.Status == throne.StatusWon, "The challenger won", "The challenge failed")
	}
	phase := throne.LivePhase(info, c.Now)
	return cmp.Or(phase.Countdown(c.Now), phase.Label())
}

func (c *Stakes) claim() wallet.Intent {
	return c.Recipient.Claim(func(to common.Address) wallet.Intent { return parts.Actions(c.App).ClaimStakes(c.Due, to) })
}
