// Package drafter has a language model turn prose into a mandate. The model never sees a finding and gives no verdict.
// Its quotations are checked, but they cannot show what it left out, so the mandate is a draft.
package drafter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"throne/wasm/assay/mandate"
	"throne/wasm/text"
)

// The length of the prose, in characters.
const (
	MinProse = 40
	MaxProse = 4000
)

// Draft asks the model once.
func (m Model) Draft(ctx context.Context, prose string) (*mandate.Mandate, error) {
	prose = oneLine(prose)
	if n := utf8.RuneCountInString(prose); n < MinProse || n > MaxProse {
		return nil, fmt.Errorf("the prose has %s; it needs from %d to %d", text.Count(n, "character"), MinProse, MaxProse)
	}
	answer, err := m.complete(ctx, prose)
	if err != nil {
		return nil, err
	}
	draft, err := read(answer)
	if err == nil {
		err = checkQuotations(draft, prose)
	}
	if err != nil {
		return nil, fmt.Errorf("the model's draft is refused: %w", err)
	}
	return draft, nil
}

// oneLine lets a quotation run across the prose's line breaks.
func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// read takes the object out of an answer, which a server that ignores the schema may wrap in a code fence.
func read(answer string) (*mandate.Mandate, error) {
	var keys map[string]json.RawMessage
	object := answer[max(0, strings.Index(answer, "{")):]
	if json.NewDecoder(strings.NewReader(object)).Decode(&keys) != nil || keys == nil {
		return nil, errors.New("it is not a JSON object: " + text.Safe(answer, 80))
	}
	keys["version"], keys["draft"] = json.RawMessage("1"), json.RawMessage("true")
	marked, err := json.Marshal(keys)
	if err != nil {
		return nil, err
	}
	return mandate.Parse(marked)
}

func checkQuotations(draft *mandate.Mandate, prose string) error {
	invented := func(key, quotation string) error {
		return fmt.Errorf("%s is not in the prose: %q", key, text.Safe(quotation, 80))
	}
	for i, o := range draft.Outputs {
		key := fmt.Sprintf("outputs[%d].source", i)
		if oneLine(o.Source) == "" {
			return errors.New(key + " is missing")
		}
		if !strings.Contains(prose, oneLine(o.Source)) {
			return invented(key, o.Source)
		}
	}
	for i, symbol := range draft.Excludes {
		if symbol[0] != '*' && !strings.Contains(strings.ToUpper(prose), strings.ToUpper(symbol)) {
			return invented(fmt.Sprintf("excludes[%d]", i), symbol)
		}
	}
	if !strings.Contains(prose, oneLine(draft.Directive)) {
		return invented("directive", draft.Directive)
	}
	return nil
}
