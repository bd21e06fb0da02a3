package assay

import (
	"strconv"
	"strings"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/assay/position"
	"throne/wasm/assay/rules"
	"throne/wasm/text"
)

// Position shows a balance beside the shares and the value that it stands for.
type Position struct {
	kit.Wired
	Value *position.Position
	// Stale says that the chain may have moved on since.
	Stale bool
}

// term is one figure of "tokens × multiplier = shares".
type term struct{ label, short, exact string }

func newTerm(label string, v *amount.JSON, decimals *uint8, absent string) term {
	if v == nil {
		return term{label, absent, absent}
	}
	if decimals == nil {
		label, decimals = label+" (base units)", new(uint8)
	}
	return term{label, amount.Short(uint256.Int(*v), *decimals), amount.Exact(uint256.Int(*v), *decimals)}
}

func (c *Position) terms() []term {
	p := c.Value
	return []term{
		newTerm("Token balance", p.RawBalance, p.TokenDecimals, "Unread"),
		newTerm("Multiplier", p.UIMultiplier, new(uint8(rules.MultiplierDecimals)), "Unread"),
		newTerm("Shares", p.ShareEquivalents, p.TokenDecimals, "Refused"),
	}
}

func (c *Position) verdict() badge {
	if c.Stale {
		return badge{"When last read: " + strings.ToLower(c.judgement().text), ""}
	}
	return c.judgement()
}

func (c *Position) judgement() badge {
	switch p := c.Value; {
	case p.Confidence == position.High:
		return badge{"Shares and value sound", "good"}
	case p.Confidence == position.Refuse:
		return badge{"Refused", "bad"}
	case p.ValueConfidence == position.Degraded:
		return badge{"Shares sound, price stale", "warn"}
	}
	return badge{"Shares sound, no value", "accent"}
}

func (c *Position) price() []row {
	p := c.Value
	if p.ValueUSD8 == nil {
		return nil
	}
	return []row{
		{kit.Pick(p.ValueConfidence == position.High, "Value", "Value at the stale price"), dollars(p.ValueUSD8)},
		{"Price of a token", dollars(p.TokenPriceUSD8) + ", " + text.Duration(*p.FeedAgeSeconds) + " old"},
		{"Price of a share", dollars(p.SharePriceUSD8)},
	}
}

func (c *Position) refusal() []string {
	if c.Value.RefusalReason == nil {
		return nil
	}
	return []string{position.Explain(*c.Value.RefusalReason)}
}

func (c *Position) tally() string {
	checks, passed := c.Value.Checklist, 0
	for _, check := range checks {
		if check.State == position.Passed {
			passed++
		}
	}
	return strconv.Itoa(passed) + " of " + text.Count(len(checks), "check") + " passed"
}

func (c *Position) inspect(what string) {
	c.App.Inspected = &kit.Figure{Exact: what, Evidence: c.Value.Evidence}
}
