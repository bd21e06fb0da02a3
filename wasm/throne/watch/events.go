// Package watch turns the life of a ticker's challenges into events, each delivered at least once.
//
// A challenge's events are a function of its stakes and the time, so a watcher that was down works
// out what it missed. It keeps its last word on each ticker, and corrects it if a reorg makes it untrue.
package watch

import (
	"fmt"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
)

// The kinds of event.
const (
	Opened      = "opened"
	LeadChanged = "lead-changed" // the side that would win is another
	ClosingSoon = "closing-soon"
	Finalizable = "finalizable"
	Finalized   = "finalized"
	Corrected   = "corrected" // a reorg has undone something that was reported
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
	// URL is the challenge's page. Whoever delivers the event sets it.
	URL string `json:"url,omitempty"`
}

func eventID(challenge uint64, kind string) string { return fmt.Sprintf("%d-%s", challenge, kind) }

func newEvent(c *lens.ChallengeInfo, s *standing, kind string, time uint64, news string) Event {
	result := s.result()
	return Event{
		ID: eventID(c.ID, kind), Kind: kind, Symbol: c.Symbol, Challenge: c.ID,
		Candidate: c.Candidate.Hex(), Time: time, Deadline: c.Deadline, ChallengerWins: result.Winner == settle.Challenger,
		ChallengerStake: amount.JSON(s.totals.Challenger), ReigningStake: amount.JSON(s.totals.Reigning),
		Text: fmt.Sprintf("$%s: %s %s challenging, %s defending. %s", c.Symbol, news,
			amount.ExactETH(s.totals.Challenger), amount.ExactETH(s.totals.Reigning), result.Report(time, c.Deadline)),
	}
}

// eventsOf lists, in order, what has happened to a challenge from the first standing to now.
// challengerWins is what was last told, and near is how long before the close to warn.
func eventsOf(c *lens.ChallengeInfo, standings []standing, challengerWins bool, now, near uint64) []Event {
	at := &standings[0]
	events := []Event{newEvent(c, at, Opened, c.OpenedAt, "a challenge for "+c.Candidate.Hex()+" is open until "+text.DateTime(c.Deadline)+".")}
	warnAt, warned := max(c.Deadline-min(near, c.Deadline), c.OpenedAt), false
	warn := func() {
		events, warned = append(events, newEvent(c, at, ClosingSoon, warnAt, "staking closes on "+text.DateTime(c.Deadline)+".")), true
	}

	for i := min(1, len(standings)-1); i < len(standings); i++ {
		next := &standings[i]
		if !warned && i > 0 && next.logged && next.time > warnAt {
			warn()
		}
		if at = next; at.challengerWins() != challengerWins {
			event := newEvent(c, at, LeadChanged, at.time, "the lead has changed.")
			event.ID += "-" + at.name
			events, challengerWins = append(events, event), !challengerWins
		}
	}
	if !warned && now >= warnAt {
		warn()
	}
	if now >= c.FinalizableAt {
		events = append(events, newEvent(c, at, Finalizable, c.FinalizableAt, "the challenge can be finalized."))
	}
	if c.Status != throne.StatusLive {
		events = append(events, newEvent(c, at, Finalized, c.FinalizedAt, "the challenge is finalized, and stakes can be claimed."))
	}
	return events
}

const reorganized = "the chain was reorganized, and what was reported of challenge %d no longer holds."

// correction gives a challenge as it now stands.
func correction(c *lens.ChallengeInfo, present *standing, now uint64) Event {
	news := fmt.Sprintf(reorganized, c.ID)
	if c.Status == throne.StatusLive {
		news += " It is not finalized."
	}
	return newEvent(c, present, Corrected, now, news)
}

// retraction is the correction for a challenge that is no longer on the chain.
func retraction(symbol string, told *word, now uint64) Event {
	return Event{
		ID: eventID(told.Challenge, Corrected), Kind: Corrected, Symbol: symbol, Challenge: told.Challenge, Candidate: told.Candidate.Hex(), Time: now,
		Text: fmt.Sprintf("$%s: "+reorganized+" Its opening was undone.", symbol, told.Challenge),
	}
}
