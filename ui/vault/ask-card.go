package vault

import (
	"errors"
	"strconv"
	"strings"

	"throne/ui/kit"
	"throne/wasm/text"
	"throne/wasm/vault"
)

// AskCard says when the vault may ask, what stops it, and what the oracle last answered.
type AskCard struct {
	Past    *past
	Planner *vault.Planner
}

func (c *AskCard) snapshot() *vault.Snapshot { return &c.Past.live.Value }

// now makes the page tick only while there is a countdown to show.
func (c *AskCard) now() uint64 {
	if live := c.Past.live; c.snapshot().NextAsk() > live.Head.Time {
		return live.Now()
	}
	return c.snapshot().Head.Time
}

func (c *AskCard) next() string {
	if next := c.snapshot().NextAsk(); next > c.now() {
		return "from " + text.DateTime(next)
	}
	return kit.Pick(c.blocked() == nil, "allowed now", "due, but blocked")
}

func (c *AskCard) blocked() error {
	var sentences []string
	for _, blocker := range c.snapshot().AskBlockers(c.now()) {
		sentences = append(sentences, kit.Sentence(blocker))
	}
	if sentences == nil {
		return nil
	}
	return errors.New(strings.Join(sentences, " "))
}

func (c *AskCard) settled() bool { return c.Past.knowsLatestAsk() && !c.Past.fetching.Running() }
func (c *AskCard) hasLink() bool { return c.settled() && c.Past.answer.URL != "" }
func (c *AskCard) failed() bool  { return c.hasLink() && c.Past.fetching.Err != nil }

func (c *AskCard) answer() string {
	p := c.Past
	switch {
	case p.fetching.Running() || p.reading.Running() && !p.knowsLatestAsk():
		return "Looking for the latest answer…"
	case !c.settled():
		return "The latest ask is not among the logs read so far. Read more of the history to find its answer."
	case p.fetching.Err != nil:
		return kit.Sentence(p.fetching.Err)
	case p.answer.Missing != "":
		return p.answer.Missing
	}
	return "Latest answer: " + c.snapshot().Market.Money.Exact(p.answer.Value) + ", over blocks " +
		strconv.FormatUint(p.answer.FromBlock, 10) + " to " + strconv.FormatUint(p.answer.ToBlock, 10) +
		". It comes from the oracle's API, not the chain, and its signature is not checked."
}
