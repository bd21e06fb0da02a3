package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/text"
)

// secondOpinionTimeout keeps a second endpoint that hangs from holding everything up.
const secondOpinionTimeout = 15 * time.Second

// Verifier checks evidence that was read at one block.
type Verifier struct {
	Client *chain.Client
	Block  chain.Header
	// Sources are the URLs that the evidence was read from. An empty one is the wallet's RPC.
	Sources []string
}

// For returns the verifier of what sources answered at head. It takes a request, for the block's hash.
func For(ctx context.Context, client *chain.Client, head chain.Head, sources []string) (Verifier, error) {
	block, err := client.Header(ctx, head.Number)
	if err == nil && block.Time != head.Time {
		err = errors.New("the block was replaced while it was being read; try again")
	}
	return Verifier{Client: client, Block: block, Sources: sources}, err
}

// Check returns a result for each claim. It asks an endpoint other than the source if there is one, and the
// source about whatever that one could not answer. A mismatch is final.
func (v Verifier) Check(ctx context.Context, claims []Evidence) []Result {
	results := make([]Result, len(claims))
	var open []int
	for i, claim := range claims {
		results[i] = Result{Outcome: NoEvidence, Detail: "it cites nothing"}
		if len(claim.Calls)+len(claim.State) > 0 {
			open = append(open, i)
		}
	}

	fallback := "there is no other"
	if second := v.second(); second != "" && len(open) > 0 {
		limited, cancel := context.WithTimeout(ctx, secondOpinionTimeout)
		answers := v.ask(limited, v.Client.Only(second), claims, open)
		cancel()
		asked := open
		open = nil
		for n, i := range asked {
			results[i] = answers[n]
			results[i].Endpoint, results[i].Independent = chain.Host(second), true
			if outcome := answers[n].Outcome; outcome == Pruned || outcome == Unchecked {
				open, fallback = append(open, i), answers[n].Detail
			}
		}
	}
	if len(open) == 0 {
		return results
	}

	source, url := v.Client, cmp.Or(v.Sources...)
	if url != "" {
		source = v.Client.Only(url)
	}
	for n, result := range v.ask(ctx, source, claims, open) {
		result.Endpoint, result.Fallback = chain.Host(url), fallback
		results[open[n]] = result
	}
	return results
}

func (v Verifier) second() string {
	for _, url := range v.Client.URLs() {
		if !slices.Contains(v.Sources, url) {
			return url
		}
	}
	return ""
}

var errOtherBlock = errors.New("the endpoint has another block at this height")

// ask checks the chosen claims on one endpoint: a request for the block, one for all calls, one for all
// code, and one for each storage slot.
func (v Verifier) ask(ctx context.Context, node *chain.Client, claims []Evidence, chosen []int) []Result {
	results := make([]Result, len(chosen))
	header, err := node.Header(ctx, v.Block.Number)
	if err == nil && header != v.Block {
		err = errOtherBlock
	}
	if err != nil {
		for n, i := range chosen {
			results[n].Count(compare(false, err, ""))
			results[n].Citations = len(claims[i].Calls) + len(claims[i].State)
		}
		return results
	}

	var calls []chain.Citation
	var state []State
	for _, i := range chosen {
		calls, state = append(calls, claims[i].Calls...), append(state, claims[i].State...)
	}
	verdicts := node.Reproduce(ctx, calls)
	values, stateErr := v.readState(ctx, node, state)
	for n, i := range chosen {
		for _, c := range claims[i].Calls {
			verdict := verdicts[0]
			verdicts = verdicts[1:]
			results[n].Count(compare(verdict.Outcome == chain.Reproduced, verdict.Err, text.Safe(c.Signature, 60)))
		}
		for _, s := range claims[i].State {
			value, read := values[s.key()]
			results[n].Count(compare(read && value == s.Value, stateErr, "the contract's code or storage"))
		}
	}
	return results
}

func compare(same bool, err error, what string) (Outcome, string) {
	switch {
	case same:
		return Reproduced, ""
	case err == nil:
		return Mismatch, what + " gave other bytes"
	case errors.Is(err, errOtherBlock):
		return Mismatch, err.Error()
	case errors.Is(err, context.DeadlineExceeded):
		return Unchecked, "the endpoint took too long to answer"
	case chain.KindOf(err) == chain.Pruned:
		return Pruned, err.Error()
	}
	return Unchecked, err.Error()
}

func (s State) key() string {
	if s.Slot == nil {
		return string(s.Contract[:])
	}
	return string(s.Contract[:]) + string(s.Slot[:])
}

func (v Verifier) readState(ctx context.Context, node *chain.Client, state []State) (map[string]common.Hash, error) {
	values := map[string]common.Hash{}
	var contracts []common.Address
	for _, s := range state {
		if s.Slot == nil {
			contracts = append(contracts, s.Contract)
		} else if _, read := values[s.key()]; !read {
			slots, err := node.Storage(ctx, v.Block.Number, s.Contract, *s.Slot)
			if err != nil {
				return nil, err
			}
			values[s.key()] = slots[0]
		}
	}
	hashes, err := node.CodeHashes(ctx, v.Block.Number, contracts...)
	for i, hash := range hashes {
		values[State{Contract: contracts[i]}.key()] = hash
	}
	return values, err
}
