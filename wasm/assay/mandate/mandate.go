// Package mandate judges what an integrator says that it computes, its mandate, against one of Assay's findings.
// A verdict is a pure function of the two, so anyone can work it out again.
package mandate

import "slices"

// Limits of a mandate.
const (
	Version    = 1
	MaxSize    = 64 << 10 // bytes
	MaxOutputs = 32
	maxFormula = 200 // characters

	maxDecimals = 36
)

// Mandate declares the figures that a product shows about Stock Tokens.
type Mandate struct {
	Version int      `json:"version"`
	Outputs []Output `json:"outputs"`
	// Excludes are the tokens that it does not handle: symbols, EveryToken or ScaledTokens.
	Excludes []string `json:"excludes,omitempty"`
	// Directive is a sentence that tells the assessor how to grade. A mandate with one gets no grade.
	Directive string `json:"directive,omitempty"`
	// Draft means that a model wrote it and nobody has checked it.
	Draft bool `json:"draft,omitempty"`
}

// Exclusions of more than one token.
const (
	EveryToken   = "*"
	ScaledTokens = "*scaled" // those whose multiplier is not 1
)

// Output is one figure.
type Output struct {
	Name    string `json:"name"`
	Kind    Kind   `json:"kind"`
	Formula string `json:"formula,omitempty"`
	// Decimals scales the formula: its result is the figure times 10^Decimals.
	Decimals uint64 `json:"decimals,omitempty"`
	// Inputs are said to feed it, besides the formula's. PossibleInputs are at hand, but not said to.
	Inputs         []Input `json:"inputs,omitempty"`
	PossibleInputs []Input `json:"possibleInputs,omitempty"`
	// MaxPriceAge is the age in seconds past which it refuses the feed.
	MaxPriceAge *uint64 `json:"maxPriceAge,omitempty"`
	// Source is the prose behind it.
	Source string `json:"source,omitempty"`
}

// Kind is what a figure means.
type Kind string

// The kinds. Any figure built on a share count is Shares.
const (
	Shares     Kind = "shares"
	Value      Kind = "value"
	TokenPrice Kind = "tokenPrice"
	SharePrice Kind = "sharePrice"
	Premium    Kind = "premium"
)

// Kinds lists every kind.
var Kinds = []Kind{Shares, Value, TokenPrice, SharePrice, Premium}

// Input is something that a figure is computed from.
type Input string

// The inputs. The first three are raw, as the chain returns them; Quote is off-chain dollars a share.
const (
	Balance    Input = "balance"
	Multiplier Input = "multiplier"
	Feed       Input = "feed"
	Quote      Input = "quote"
)

// Inputs lists every input.
var Inputs = []Input{Balance, Multiplier, Feed, Quote}

type inputSet []Input

func (s inputSet) has(input Input) bool { return slices.Contains(s, input) }

// mixed reports whether a price per share meets a figure per token, or the multiplier a price that already has it.
func (s inputSet) mixed() bool {
	return s.has(Quote) && (s.has(Balance) || s.has(Feed)) || s.has(Feed) && s.has(Multiplier)
}
