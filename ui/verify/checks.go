// Package verify lets a visitor check the site: the evidence behind a figure, the contracts' code,
// the backing of fees, and the RPC that all of it comes from.
package verify

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
	"throne/wasm/throne/backing"
)

// status is how a check ended. Its value is the tone that shows it.
type status string

const (
	running   status = ""
	passed    status = "good"
	failed    status = "bad"
	unchecked status = "warn"
)

func (s status) label() string {
	switch s {
	case passed:
		return "Passed"
	case failed:
		return "Failed"
	case unchecked:
		return "Not checked"
	}
	return "Checking…"
}

// finding is the outcome of one check.
type finding struct {
	status  status
	summary string
	details []string
}

func couldNotCheck(err error) finding { return finding{status: unchecked, summary: kit.Sentence(err)} }

// subject is what the checks look at.
type subject struct {
	client    *chain.Client
	file      *deployment.File
	citations []chain.Citation
}

type contract struct {
	name    string
	address common.Address
	// shared marks what others deployed for the whole chain, for which a deployment need list no hash.
	shared bool
}

// contracts lists those that the site reads through or sends to.
func (s *subject) contracts() []contract {
	f := s.file
	var all []contract
	if f.HasThrone() {
		all = []contract{{"Registry", f.Registry, false}, {"Hook", f.Hook, false}, {"Launcher", f.Launcher, false}, {"Lens", f.Lens, false}}
		for _, addOn := range []contract{{"Coalition factory", f.CoalitionFactory, false}, {"Profiles", f.Profiles, false}, {"Launch and buy", f.LaunchAndBuy, false}} {
			if addOn.address != (common.Address{}) {
				all = append(all, addOn)
			}
		}
	}
	for i, vault := range f.Vaults {
		all = append(all, contract{"Vault " + strconv.Itoa(i+1), vault.Hook, false})
	}
	all = append(all, contract{"PoolManager", f.PoolManager, true}, contract{"Multicall3", f.Multicall3, true})
	if f.Swap != nil {
		all = append(all, contract{"Router", f.Swap.Router, true}, contract{"Permit2", f.Swap.Permit2, true})
	}
	return all
}

func (s *subject) checkCode(ctx context.Context) finding {
	contracts := s.contracts()
	addresses := make([]common.Address, len(contracts))
	for i, c := range contracts {
		addresses[i] = c.address
	}
	hashes, err := s.client.CodeHashes(ctx, 0, addresses...)
	if err != nil {
		return couldNotCheck(err)
	}
	var details, unlisted []string
	matching, wrong, complete := 0, 0, true
	for i, c := range contracts {
		verdict := "has code hash " + hashes[i].Hex()
		switch want, listed := s.file.CodeHashes[c.address]; {
		case hashes[i] == common.Hash{}:
			verdict, wrong = "has no code", wrong+1
		case !listed:
			verdict += ", and deployment.json lists none to compare"
			unlisted, complete = append(unlisted, c.name), complete && c.shared
		case want != hashes[i]:
			verdict, wrong = verdict+" instead of "+want.Hex(), wrong+1
		default:
			verdict, matching = verdict+", as listed", matching+1
		}
		details = append(details, c.name+" at "+c.address.Hex()+" "+verdict+".")
	}
	summary := "The code of " + text.Count(matching, "contract") + " is what deployment.json lists."
	if len(unlisted) > 0 {
		summary += " It lists no hash for " + strings.Join(unlisted, ", ") + "."
	}
	switch {
	case wrong > 0:
		return finding{failed, "The code is missing or different in " + text.Count(wrong, "contract") + ". Send nothing.", details}
	case !complete || matching == 0:
		return finding{unchecked, summary, details}
	}
	return finding{passed, summary, details}
}

func (s *subject) checkBacking(ctx context.Context) finding {
	report, err := backing.Read(ctx, s.client, s.file)
	if err != nil {
		return couldNotCheck(err)
	}
	f := finding{status: passed, summary: "At block " + strconv.FormatUint(report.Block, 10) + " the hook owes " +
		amount.ExactETH(report.ETH.Owed) + " and holds " + amount.ExactETH(report.ETH.Held) + "."}
	for i := range report.Tokens {
		if p := &report.Tokens[i]; !p.Backed() {
			f.details = append(f.details, text.Safe(p.Symbol, 16)+": owes "+p.Owed.Dec()+" base units and holds "+p.Held.Dec()+".")
		}
	}
	if short := len(f.details); short > 0 {
		f.summary += " It holds too little of " + text.Count(short, "token") + "."
	} else {
		f.summary += " It holds what it owes in " + text.Count(len(report.Tokens), "token") + "."
	}
	if !report.ETH.Backed() || len(f.details) > 0 {
		f.status = failed
	}
	return f
}

// maxListed bounds the differing reads that are listed: a sweep has thousands.
const maxListed = 20

func (s *subject) repeatReads(ctx context.Context) finding {
	var details []string
	var firstErr error
	same, different := 0, 0
	for i, verdict := range s.client.Reproduce(ctx, s.citations) {
		switch c := &s.citations[i]; verdict.Outcome {
		case chain.Reproduced:
			same++
		case chain.Mismatch:
			if different++; different <= maxListed {
				details = append(details, c.Function()+" on "+c.To.Hex()+" at block "+strconv.FormatUint(c.Block, 10)+".")
			}
		default:
			firstErr = cmp.Or(firstErr, verdict.Err)
		}
	}
	tally := strconv.Itoa(same) + " of " + text.Count(len(s.citations), "read") + " gave the same bytes again."
	switch {
	case different > 0:
		return finding{failed, tally + " Either an RPC is wrong or the block was replaced: refresh, and check again before you send.", details}
	case firstErr != nil:
		return finding{unchecked, tally + " " + kit.Sentence(firstErr), nil}
	}
	return finding{passed, tally, nil}
}
