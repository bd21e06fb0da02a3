package ticker

import (
	"cmp"
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/recipient"
	"throne/ui/kit"
	"throne/ui/render"
	"throne/ui/throne/parts"
	"throne/wasm/text"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

// ChallengeForm opens a challenge. A blank candidate is the sender.
type ChallengeForm struct {
	kit.Wired
	render.Island
	kit.Form[candidateFields]
	Live *feed

	connected  bool
	candidate  common.Address // zero while blank
	err        error
	finding    string // what kind of account the candidate is
	inspecting kit.Task
}

type candidateFields struct{ address string }

// Compute runs before each render.
func (c *ChallengeForm) Compute() {
	_, c.connected = c.App.Viewer()
	c.candidate, c.err = recipient.Parse(&c.App.Deployment, c.Fields.address, c.Live.Value.Info.Token)
	if c.err == nil && c.candidate != (common.Address{}) {
		c.err = c.Live.Value.CheckCandidate(c.candidate)
	}
}

func (c *ChallengeForm) inspect() {
	c.inspecting.Stop()
	if c.Compute(); c.err != nil || c.candidate == (common.Address{}) {
		return
	}
	actions, candidate := parts.Actions(c.App), c.candidate
	c.inspecting.Start(c, func(ctx context.Context) (func(), error) {
		found, err := recipient.Inspect(ctx, actions.Chain, actions.Deployment, recipient.Candidate, common.Address{}, candidate)
		return func() { c.finding = cmp.Or(found.Risk(), "This is an ordinary wallet: "+candidate.Hex()) }, err
	})
}

func (c *ChallengeForm) hint() string {
	switch {
	case c.candidate == common.Address{}:
		return "The wallet that would take the throne. Leave it blank to name yourself."
	case c.inspecting.Running():
		return "Checking the address…"
	case c.inspecting.Err != nil:
		return "Could not tell whether this is a wallet or a contract. " + kit.Sentence(c.inspecting.Err)
	}
	return c.finding
}

func (c *ChallengeForm) blocked() error {
	if err := c.Live.Value.CheckOpen(c.Live.Now()); err != nil {
		return err
	}
	viewer, _ := c.App.Viewer()
	switch {
	case c.err != nil:
		return errors.New("correct the challenger's address first")
	case c.candidate == common.Address{} && viewer == c.Live.Value.Info.Holder:
		return errors.New("you hold this throne, so name another wallet")
	}
	return nil
}

func (c *ChallengeForm) challenge() wallet.Intent {
	actions, symbol, candidate := parts.Actions(c.App), c.Live.Value.Info.Symbol, c.candidate
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		return actions.Challenge(symbol, cmp.Or(candidate, from))(ctx, from)
	}
}

func (c *ChallengeForm) occupation() string {
	const contest = settle.Window + settle.Timelock
	return "Only one challenge runs at a time, so a holder can keep others out by challenging themselves: for " + text.Duration(contest+settle.Cooldown) +
		" by losing 0.002 ETH or less, or for " + text.Duration(contest+c.Live.Value.Context.MinReign) + " at no cost by winning with a second wallet."
}
