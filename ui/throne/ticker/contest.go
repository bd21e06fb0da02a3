package ticker

import (
	"errors"

	"throne/ui/kit"
	"throne/ui/throne/parts"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

// Contest shows the throne's phase, with the one action that belongs to it.
type Contest struct {
	kit.Wired
	Live *feed

	now       uint64
	phase     throne.Phase
	challenge *lens.ChallengeInfo
	result    settle.Result
	err       error
	unfolded  bool
}

// Compute runs before each render.
func (c *Contest) Compute() {
	c.now, c.err = c.Live.Now(), nil
	c.phase, c.challenge = c.Live.Value.Phase(c.now), c.Live.Value.Latest()
	if c.phase.Contested() {
		c.result, c.err = settle.Settle(throne.Totals(c.challenge))
	}
}

func (c *Contest) lull() string {
	switch c.phase.Stage {
	case throne.Protected:
		return "A new reign cannot be challenged until it is " + text.Duration(c.Live.Value.Context.MinReign) + " old."
	case throne.Cooldown:
		return "The last challenge failed, so the next must wait 3 days."
	}
	if viewerHolds(c.Live) {
		return "Anyone can challenge you. Nothing will tell you if they do, so look in at least every other day."
	}
	return "Open a challenge with a bond of 0.01 ETH, which is your first stake. If your side has staked more after 72 hours, and both sides together reach 0.05 ETH, you take the throne and its fees."
}

// folded keeps the holder from being invited to depose themselves. They may still want to, since no other way passes a throne on.
func (c *Contest) folded() bool { return viewerHolds(c.Live) && !c.unfolded }

func (c *Contest) unfold() {
	c.unfolded = true
	c.App.Focus("candidate")
}

func (c *Contest) timelock() error {
	if c.phase.Stage != throne.Timelock {
		return nil
	}
	return errors.New("the result is fixed, and can be applied from " + text.DateTime(c.phase.Until))
}

func (c *Contest) finalize() wallet.Intent { return parts.Actions(c.App).Finalize(c.challenge.ID) }
