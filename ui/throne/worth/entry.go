package worth

import (
	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/settle"
)

// entryFor previews the least stake with which viewer would take the throne, and says what that assumes.
// The preview is nil past the contract's limit.
func entryFor(t *throne.Ticker, viewer common.Address, now uint64) (entry *settle.Preview, premise string) {
	const afresh = "the least that a challenge needs, bond included. Any defence above it must be outbid."
	scenario := settle.Scenario{Side: settle.Challenger, Stake: amount.New(settle.QuorumWei)}
	switch phase := t.Phase(now); {
	case phase.Stage == throne.Staking && t.Latest().Candidate == viewer:
		scenario.Totals, scenario.Own = throne.Totals(t.Latest()), throne.Own(&t.Challenges[0])
		standing, err := settle.Settle(scenario.Totals)
		if err != nil {
			return nil, ""
		}
		scenario.Stake, premise = standing.ToFlip, "You are the challenger. This much more wins, if nobody answers."
	case phase.Contested():
		premise = "Only after the live challenge, in a new one: " + afresh
	case phase.Stage == throne.Open:
		premise = "The least that a challenge needs, bond included. Any defence above it must be outbid."
	default:
		premise = "From " + text.DateTime(phase.Until) + ": " + afresh
	}
	entry, _ = scenario.Preview()
	return entry, premise
}
