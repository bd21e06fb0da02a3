package watch

import (
	"slices"
	"strconv"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
	"throne/wasm/throne/stakers"
)

// standing is a challenge's totals at one time.
type standing struct {
	totals settle.Stakes
	time   uint64
	name   string // tells one lead change from another
	logged bool   // time is that of a stake, and not merely when the totals were seen
}

// The functions below return a challenge's standings from the one that was last told up to now. If the
// chain never passed through that one, they return the present one alone, and undone.

// standingsInLogs has one for each stake.
func standingsInLogs(stakes []stakers.Stake, told *word) (standings []standing, undone bool) {
	var totals settle.Stakes
	for i, stake := range stakes {
		totals, _ = totals.Add(stake.Side, stake.Amount) // the ledger has added them up
		standings = append(standings, standing{totals, stake.Time, strconv.Itoa(i), true})
	}
	at := told.stake
	if told.exact() {
		at = slices.IndexFunc(standings, func(s standing) bool { return s.totals == told.totals() })
	}
	if at < 0 || at >= len(standings) || !told.exact() && standings[at].challengerWins() != told.ChallengerWins {
		return standings[len(standings)-1:], true
	}
	return standings[at:], false
}

// standingsInState needs no logs, and knows nothing of what lies between the two ends.
func standingsInState(c *lens.ChallengeInfo, told *word, head chain.Head) (standings []standing, undone bool) {
	from := standing{totals: settle.Stakes{Challenger: amount.New(settle.BondWei)}, time: c.OpenedAt}
	if told.exact() {
		from.totals = told.totals()
	}
	now := standing{totals: throne.Totals(c), time: min(head.Time, c.Deadline), name: "at-" + strconv.FormatUint(head.Number, 10)}
	switch {
	case from.totals.Challenger.Gt(&now.totals.Challenger) || from.totals.Reigning.Gt(&now.totals.Reigning):
		return []standing{now}, true
	case from.totals == now.totals:
		return []standing{now}, false
	}
	return []standing{from, now}, false
}

// result cannot fail on totals that the registry holds.
func (s *standing) result() settle.Result {
	result, _ := settle.Settle(s.totals)
	return result
}

func (s *standing) challengerWins() bool { return s.result().Winner == settle.Challenger }
