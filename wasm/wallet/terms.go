package wallet

import (
	"reflect"
	"slices"

	"github.com/holiman/uint256"
)

// Terms are the values behind a review's words, by name: each amount, address, outcome and cause of
// a warning that the chain could change. The user is asked again when one differs. Leave out what
// moves by itself within the call's own limits, such as a quote or a deadline.
//
// A name that two steps of an action share is one term, so an approval can hold the swap to its limit.
type Terms map[string]any

// AtLeast is a term that may rise without a new review, such as the least that is received.
type AtLeast uint256.Int

// AtMost is a term that may fall without a new review, such as the most that is paid.
type AtMost uint256.Int

// Agree adds a term to the plan.
func (p *Plan) Agree(name string, value any) {
	if p.Terms == nil {
		p.Terms = Terms{}
	}
	p.Terms[name] = value
}

// brokenBy reports whether a term that both have has changed, other than in the user's favour.
func (t Terms) brokenBy(later Terms) bool {
	for name, agreed := range t {
		if now, shared := later[name]; shared && !honours(now, agreed) {
			return true
		}
	}
	return false
}

func honours(now, agreed any) bool {
	switch agreed := agreed.(type) {
	case AtLeast:
		now, ok := now.(AtLeast)
		return ok && !(*uint256.Int)(&now).Lt((*uint256.Int)(&agreed))
	case AtMost:
		now, ok := now.(AtMost)
		return ok && !(*uint256.Int)(&now).Gt((*uint256.Int)(&agreed))
	}
	return reflect.DeepEqual(now, agreed)
}

func (t Terms) sameNames(other Terms) bool {
	for name := range t {
		if _, shared := other[name]; !shared {
			return false
		}
	}
	return len(t) == len(other)
}

// SameTerms reports whether someone who agreed to p has also agreed to q.
func (p *Plan) SameTerms(q *Plan) bool {
	if p.To != q.To || p.More != q.More || len(p.Warnings) != len(q.Warnings) || p.Value != q.Value && !p.isBound(p.Value) {
		return false
	}
	if p.Terms == nil {
		return p.sameWords(q)
	}
	return p.Terms.sameNames(q.Terms) && !p.Terms.brokenBy(q.Terms)
}

// sameWords is all that can protect the user of an intent that states no Terms.
func (p *Plan) sameWords(q *Plan) bool {
	return p.Title == q.Title && slices.Equal(p.Warnings, q.Warnings) &&
		slices.EqualFunc(p.Lines, q.Lines, func(a, b Line) bool {
			return a.Label == b.Label && (a.Value == b.Value || a.Drifts && b.Drifts)
		})
}

func (p *Plan) isBound(value uint256.Int) bool { return slices.Contains(p.Bounds, value) }

// sameCall reports whether an earlier call to the same contract differs from the plan's only in its Bounds.
func (p *Plan) sameCall(data []byte, value uint256.Int) bool {
	const word = 32
	if len(data) != len(p.Data) || value != p.Value && !p.isBound(p.Value) {
		return false
	}
	end := len(data)
	for ; end >= word; end -= word {
		ours, theirs := p.Data[end-word:end], data[end-word:end]
		if !slices.Equal(ours, theirs) && !p.isBound(*new(uint256.Int).SetBytes(ours)) {
			return false
		}
	}
	return slices.Equal(p.Data[:end], data[:end]) // the selector
}
