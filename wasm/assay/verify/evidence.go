// Package verify runs a finding's citations again, at their own block, and compares the bytes.
package verify

import (
	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
)

// Evidence is everything on chain that one claim rests on.
type Evidence struct {
	Calls []chain.Citation `json:"evidence"`
	State []State          `json:"stateEvidence,omitempty"`
}

// State cites what no call returns: a storage slot or, without Slot, the hash of a contract's code.
type State struct {
	Contract common.Address `json:"contract"`
	Slot     *common.Hash   `json:"slot,omitempty"`
	Value    common.Hash    `json:"value"`
}

// Outcome is what came of checking one claim's evidence.
type Outcome string

// The outcomes. Only Reproduced is a pass, and it takes every citation.
const (
	Reproduced = Outcome(chain.Reproduced)
	Mismatch   = Outcome(chain.Mismatch)
	Pruned     = Outcome(chain.PrunedAway)
	Unchecked  = Outcome(chain.Unchecked)
	NoEvidence = Outcome("no_evidence")
)

// Outcomes lists every outcome.
var Outcomes = []Outcome{Reproduced, Mismatch, Pruned, Unchecked, NoEvidence}

// Result is the outcome for one claim, and where it was reached.
type Result struct {
	Outcome    Outcome `json:"outcome"`
	Citations  int     `json:"citations"`
	Reproduced int     `json:"reproduced"`
	Detail     string  `json:"detail,omitempty"` // why it is not a pass

	Endpoint string `json:"endpoint"` // a host; empty for the wallet's RPC
	// Independent means that the endpoint is not the one that the evidence was read from. If it is, Fallback says why.
	Independent bool   `json:"independent"`
	Fallback    string `json:"fallback,omitempty"`
	// Witnessed means that the citations ran on a board's witness. Endpoint, if there is one, confirmed only the block.
	Witnessed bool `json:"witnessed,omitempty"`
}

// Where says in words which endpoint was asked.
func (r *Result) Where() string {
	switch {
	case r.Witnessed && r.Endpoint != "":
		return "from the board's witness, whose block the chain confirms"
	case r.Witnessed:
		return "from the board's witness, with no node to confirm its block"
	case r.Independent:
		return "on a second endpoint, " + r.Endpoint
	}
	return "on the first endpoint only, because " + r.Fallback
}

// Count adds one citation's outcome. A mismatch outweighs a pruned block, which outweighs silence.
func (r *Result) Count(outcome Outcome, detail string) {
	r.Citations++
	if outcome == Reproduced {
		r.Reproduced++
	}
	if weight(outcome) > weight(r.Outcome) {
		r.Outcome, r.Detail = outcome, detail
	}
}

func weight(o Outcome) int {
	for i, lighter := range [...]Outcome{Reproduced, Unchecked, Pruned, Mismatch} {
		if o == lighter {
			return i
		}
	}
	return -1
}
