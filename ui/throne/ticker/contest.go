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
		return "The last challenge failed, which closes the throne for 3 days."
	}
	return "Name a candidate and post the bond. If the challenge wins, the candidate earns every fee from then on."
}

func (c *Contest) timelock() error {
	if c.phase.Stage != throne.Timelock {
		return nil
	}
	return errors.New("the result is fixed, and can be applied from " + text.DateTime(c.phase.Until))
}

func (c *Contest) finalize() wallet.Intent { return parts.Actions(c.App).Finalize(c.challenge.ID) }
