package wallet

import (
	"bytes"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
)

// Sequence returns the first of an action's steps, with all the others in its Then.
func Sequence(steps ...Plan) Plan {
	var all []Plan
	for i := range steps {
		all = append(all, steps[i].Steps()...)
	}
	first := all[0]
	first.Then = all[1:]
	return first
}

// Steps lists the plan and those that follow it, each on its own.
func (p *Plan) Steps() []Plan {
	steps := append([]Plan{*p}, p.Then...)
	steps[0].Then = nil
	return steps
}

// Calls lists the call of each step, without a sender. An approval is always a call here, never a signature.
func (p *Plan) Calls() []chain.Message { return callsOf(common.Address{}, p.Steps()) }

// Calls lists all that the account has yet to send for this action, the steps of later reviews included.
func (r *Review) Calls() []chain.Message {
	return append(callsOf(r.From, r.Before), callsOf(r.From, r.Steps())...)
}

func callsOf(from common.Address, steps []Plan) []chain.Message {
	calls := make([]chain.Message, len(steps))
	for i := range steps {
		calls[i] = chain.Message{From: from, To: steps[i].To, Data: steps[i].Data, Value: steps[i].Value}
	}
	return calls
}

// A way is how an action's steps reach the wallet.
type way int

const (
	stepwise  way = iota // a transaction, and a review, for each
	batched              // all in one atomic batch
	permitted            // a signature, which the one remaining transaction carries
)

// fits reports whether the plan's steps can go this way.
func (w way) fits(plan *Plan) bool {
	if w == permitted {
		return plan.Permit != nil && len(plan.Then) == 1
	}
	for _, call := range plan.Calls() {
		if !call.Value.IsZero() { // see chain.SimulateAll
			return false
		}
	}
	return w == batched && len(plan.Then) > 0
}

// draft is the review, still unchecked, of as many of the plan's steps as go together that way.
func draft(from common.Address, plan *Plan, w way) *Review {
	if !w.fits(plan) {
		return &Review{Plan: *plan, From: from}
	}
	steps := plan.Steps()
	last := len(steps) - 1
	r := &Review{Plan: steps[last], Before: steps[:last], From: from, way: w}
	r.Contracts = nil
	for i := range steps {
		step := &steps[i]
		r.Contracts = append(append(r.Contracts, step.To), step.Contracts...)
		for _, warning := range step.Warnings {
			if !slices.Contains(r.Warnings, warning) {
				r.Warnings = append(slices.Clip(r.Warnings), warning)
			}
		}
	}
	return r
}

// compare reports whether consent to r covers a later draft, and whether that has other calls.
func (r *Review) compare(later *Review) (sameTerms, superseded bool) {
	if len(r.Before) != len(later.Before) {
		return false, true
	}
	sameTerms, superseded = r.SameTerms(&later.Plan), !bytes.Equal(r.Data, later.Data)
	for i := range r.Before {
		sameTerms = sameTerms && r.Before[i].SameTerms(&later.Before[i])
		superseded = superseded || !bytes.Equal(r.Before[i].Data, later.Before[i].Data)
	}
	return sameTerms, superseded
}
