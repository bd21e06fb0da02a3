package calculator

import (
	"errors"
	"strconv"

	"throne/internal/linkquery"
	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

// Link returns the route that opens the calculator on a live challenge, whose
// staking closes at deadline and whose pool has a cut of cutBps. A link holds
// only figures: never an address, and nothing that says where they came from.
func Link(s settle.Scenario, deadline, cutBps uint64) string {
	f := exampleForm()
	f.side, f.deadline = s.Side, deadline
	f.set(challengerTotal, s.Totals.Challenger)
	f.set(reigningTotal, s.Totals.Reigning)
	f.set(stake, s.Stake)
	f.set(ownChallenger, s.Own.Challenger)
	f.set(ownReigning, s.Own.Reigning)
	f.set(cut, amount.New(cutBps))
	return f.link()
}

// link puts the version last, so that a link that was cut short is refused.
func (f *form) link() string {
	route := "#/preview?side=" + f.side.String()
	for input := range f.entries {
		if value := f.entries[input].value; !value.IsZero() {
			route += "&" + inputs[input].key + "=" + exact(input, value)
		}
	}
	if f.deadline != 0 {
		route += "&deadline=" + strconv.FormatUint(f.deadline, 10)
	}
	return route + "&v=" + linkquery.Version
}

// readLink reads what follows "#/preview?". It leaves a bad amount in its field,
// which then says what is wrong.
func readLink(query string) (form, error) {
	keys := []string{"side", "deadline"}
	for _, input := range inputs {
		keys = append(keys, input.key)
	}
	values, err := linkquery.Read(query, keys...)
	if err != nil {
		return form{}, err
	}
	if values["v"] == "" {
		return form{}, linkquery.ErrNoVersion
	}

	f := form{side: settle.Challenger}
	if side, given := values["side"]; given {
		if f.side, err = settle.ParseSide(side); err != nil {
			return form{}, errors.New("in this link, " + err.Error())
		}
	}
	if deadline, given := values["deadline"]; given {
		if f.deadline, err = strconv.ParseUint(deadline, 10, 40); err != nil {
			return form{}, errors.New("this link's deadline is not a time")
		}
	}
	for input := range f.entries {
		f.entries[input].typed = values[inputs[input].key]
	}
	f.read()
	return f, nil
}
