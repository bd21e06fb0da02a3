// Package watch turns the life of a ticker's challenges into events, each delivered at least once.
//
// A challenge's events are a function of its stakes and the time, so a watcher that was down
// works out what it missed and keeps only a list of what it has delivered.
package watch

import (
	"fmt"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
	"throne/wasm/throne/stakers"
)

// The kinds of event.
const (
	Opened      = "opened"
	LeadChanged = "lead-changed" // the side that would win is another
	ClosingSoon = "closing-soon"
	Finalizable = "finalizable"
	Finalized   = "finalized"
)

// Event is something that happened to a challenge, with the stakes as they stood then.
type Event struct {
	// ID is the same each time that this event is delivered.
	ID              string      `json:"id"`
	Kind            string      `json:"kind"`
	Symbol          string      `json:"symbol"`
	Challenge       uint64      `json:"challenge"`
	Candidate       string      `json:"candidate"`
	Time            uint64      `json:"time"`
	Deadline        uint64      `json:"deadline"`
	ChallengerStake amount.JSON `json:"challengerStake"`
	ReigningStake   amount.JSON `json:"reigningStake"`
	ChallengerWins  bool        `json:"challengerWins"`
	Text            string      `json:"text"`
}

// eventsOf lists, in order, all that has happened to a challenge by now. near is how long before the close to warn.
func eventsOf(c *lens.ChallengeInfo, stakes []stakers.Stake, now, near uint64) (events []Event, err error) {
	var result settle.Result
	add := func(kind, suffix string, time uint64, news string) {
		events = append(events, Event{
			ID: fmt.Sprintf("%d-%s%s", c.ID, kind, suffix), Kind: kind, Symbol: c.Symbol, Challenge: c.ID,
			Candidate: c.Candidate.Hex(), Time: time, Deadline: c.Deadline, ChallengerWins: result.Winner == settle.Challenger,
			ChallengerStake: amount.JSON(result.Totals.Challenger), ReigningStake: amount.JSON(result.Totals.Reigning),
			Text: fmt.Sprintf("$%s: %s %s challenging, %s defending. %s", c.Symbol, news,
				amount.ExactETH(result.Totals.Challenger), amount.ExactETH(result.Totals.Reigning), result.Verdict()),
		})
	}
	warnAt, warned := max(c.Deadline-min(near, c.Deadline), c.OpenedAt), false
	warn := func() {
		add(ClosingSoon, "", warnAt, "staking closes on "+text.DateTime(c.Deadline)+".")
		warned = true
	}

	for i, stake := range stakes {
		if !warned && stake.Time > warnAt {
			warn()
		}
		winner := result.Winner
		totals, err := result.Totals.Add(stake.Side, stake.Amount)
		if err == nil {
			result, err = settle.Settle(totals)
		}
		switch {
		case err != nil:
			return nil, err
		case i == 0:
			add(Opened, "", stake.Time, "a challenge for "+c.Candidate.Hex()+" is open until "+text.DateTime(c.Deadline)+".")
		case result.Winner != winner:
			add(LeadChanged, fmt.Sprint("-", i), stake.Time, "the lead has changed.")
		}
	}
	if !warned && now >= warnAt {
		warn()
	}
	if now >= c.FinalizableAt {
		add(Finalizable, "", c.FinalizableAt, "the challenge can be finalized.")
	}
	if c.Status != throne.StatusLive {
		add(Finalized, "", c.FinalizedAt, "the challenge is finalized, and stakes can be claimed.")
	}
	return events, nil
}
