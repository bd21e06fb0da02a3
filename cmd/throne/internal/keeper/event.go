package keeper

import (
	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
)

// The kinds of event. The three after Sent are also the outcomes in the journal.
const (
	Sent      = "sent"
	Confirmed = "confirmed"
	Reverted  = "reverted"
	Replaced  = "replaced" // a transaction that is not the keeper's took the nonce
	Undone    = "undone"   // by a reorg
	Planned   = "planned"  // in a dry run
	Notice    = "notice"
	Warning   = "warning"
)

// Event is a line of the keeper's log.
type Event struct {
	Kind      string      `json:"kind"`
	Time      uint64      `json:"time"`
	Job       string      `json:"job,omitempty"`
	Symbol    string      `json:"symbol,omitempty"`
	Challenge uint64      `json:"challenge,omitempty"`
	Value     amount.JSON `json:"value,omitzero"`
	Hash      common.Hash `json:"hash,omitzero"`
	Text      string      `json:"text"`
}

func (p purpose) event(kind, text string) Event {
	return Event{Kind: kind, Job: p.Kind, Symbol: p.Symbol, Challenge: p.Challenge, Value: p.Value, Text: text}
}

func (e *entry) event(kind, text string) Event {
	event := e.purpose.event(kind, text)
	event.Hash = e.Hash
	return event
}

func (t *turn) say(e Event) {
	e.Time = t.now
	t.Report(e)
}

// sayOnce is silent until there is something else to say on the subject.
func (t *turn) sayOnce(subject string, e Event) {
	if t.said[subject] != e.Text {
		t.said[subject] = e.Text
		t.say(e)
	}
}
