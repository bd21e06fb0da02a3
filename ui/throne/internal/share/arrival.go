package share

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/tickerlink"
	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

// Arrival shows what the link to this page was about, where the page itself does not.
type Arrival struct {
	kit.Wired
	Ticker *throne.Ticker
	Now    uint64

	link    tickerlink.Link
	linkErr error
	linked  *lens.ChallengeInfo
	reading kit.Task
}

// Init reads the link.
func (c *Arrival) Init() { c.link, c.linkErr = Followed(c.App, c.Ticker.Info.Symbol) }

// Compute finds a past challenge in the snapshot, or else reads it.
func (c *Arrival) Compute() {
	if !c.aboutThePast() {
		return
	}
	for i := range c.Ticker.Challenges {
		if info := &c.Ticker.Challenges[i].Info; info.ID == c.link.Challenge {
			c.reading.Stop()
			c.linked = info
		}
	}
	if c.linked != nil || c.reading.Running() || c.reading.Err != nil {
		return
	}
	call := lens.At(c.App.Deployment.Lens).Challenge(amount.New(c.link.Challenge), common.Address{})
	c.reading.Start(c, func(ctx context.Context) (func(), error) {
		var batch chain.Batch
		var row lens.ChallengeRow
		chain.Into(&batch, &row, call)
		_, err := c.App.Chain.Read(ctx, &batch)
		return func() { c.linked = &row.Info }, err
	})
}

func (c *Arrival) aboutThePast() bool {
	live := c.link.Challenge == c.Ticker.Info.LatestChallengeID && c.Ticker.Phase(c.Now).Contested()
	return c.link.Challenge != 0 && !live
}

func (c *Arrival) isOurs() bool { return c.linked.Ticker == c.Ticker.Info.Ticker }
