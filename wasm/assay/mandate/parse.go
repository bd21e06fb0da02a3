package mandate

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"throne/wasm/text"
)

// Error is a fault in a mandate.
type Error struct {
	Key   string // such as "outputs[0].formula"; empty for the whole
	Cause string
}

func (e *Error) Error() string {
	if e.Key == "" {
		return "the mandate " + e.Cause
	}
	return e.Key + " " + e.Cause
}

// Parse reads a mandate, or returns an *Error. It refuses unknown and repeated keys: either could make a verdict
// rest on something other than what its reader sees.
func Parse(data []byte) (*Mandate, error) {
	m, fault := parse(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if fault != nil {
		return nil, fault
	}
	return m, nil
}

func parse(data []byte) (*Mandate, *Error) {
	switch {
	case len(data) > MaxSize:
		return nil, &Error{Cause: "is larger than the limit of " + strconv.Itoa(MaxSize>>10) + " KiB"}
	case len(bytes.TrimSpace(data)) == 0:
		return nil, &Error{Cause: "is empty"}
	}
	var versioned struct{ Version uint64 }
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &versioned)); ok {
		line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		return nil, &Error{Cause: "is invalid JSON on line " + strconv.Itoa(line) + ": " + syntax.Error()}
	}
	if versioned.Version > Version {
		return nil, &Error{"version", "is " + strconv.FormatUint(versioned.Version, 10) + ", but this release reads only version 1"}
	}

	m := &Mandate{Outputs: []Output{}}
	var outputs []json.RawMessage
	switch fault := readObject("", data, []member{
		{"version", &m.Version, "1"}, {"outputs", &outputs, "a list"}, {"excludes", &m.Excludes, "a list of strings"},
		{"directive", &m.Directive, "a string"}, {"draft", &m.Draft, "true or false"},
	}); {
	case fault != nil:
		return nil, fault
	case m.Version != Version:
		return nil, &Error{"version", "must be 1"}
	case outputs == nil:
		return nil, &Error{"outputs", "is missing"}
	case len(outputs) > MaxOutputs:
		return nil, &Error{"outputs", "has " + strconv.Itoa(len(outputs)) + " entries; the limit is " + strconv.Itoa(MaxOutputs)}
	}
	for i, excluded := range m.Excludes {
		if excluded = strings.TrimSpace(excluded); !isExclusion(excluded) {
			return nil, &Error{indexed("excludes", i), `must be one symbol, "` + EveryToken + `" or "` + ScaledTokens + `"`}
		}
		m.Excludes[i] = excluded
	}
	for i, raw := range outputs {
		o, fault := parseOutput(indexed("outputs", i), raw)
		if fault != nil {
			return nil, fault
		}
		m.Outputs = append(m.Outputs, o)
	}
	return m, nil
}

func isExclusion(s string) bool {
	return s == EveryToken || s == ScaledTokens || s != "" && !strings.ContainsAny(s, "*, ")
}

func parseOutput(path string, data []byte) (o Output, fault *Error) {
	const decimals = "a whole number from 0 to 36"
	switch fault := readObject(path, data, []member{
		{"name", &o.Name, "a string"}, {"kind", &o.Kind, "a string"}, {"formula", &o.Formula, "a string"},
		{"decimals", &o.Decimals, decimals}, {"inputs", &o.Inputs, "a list of strings"},
		{"possibleInputs", &o.PossibleInputs, "a list of strings"},
		{"maxPriceAge", &o.MaxPriceAge, "a whole number of seconds"}, {"source", &o.Source, "a string"},
	}); {
	case fault != nil:
		return o, fault
	case strings.TrimSpace(o.Name) == "":
		return o, &Error{path + ".name", "is missing"}
	case !slices.Contains(Kinds, o.Kind):
		return o, &Error{path + ".kind", "must be one of " + join(Kinds)}
	case o.Decimals > maxDecimals:
		return o, &Error{path + ".decimals", "must be " + decimals}
	}
	if fault := checkInputs(path+".inputs", o.Inputs); fault != nil {
		return o, fault
	}
	if _, err := compile(o.Formula); err != nil {
		return o, &Error{path + ".formula", err.Error()}
	}
	return o, checkInputs(path+".possibleInputs", o.PossibleInputs)
}

func checkInputs(path string, inputs []Input) *Error {
	for i, input := range inputs {
		if !slices.Contains(Inputs, input) {
			return &Error{indexed(path, i), "must be one of " + join(Inputs)}
		}
	}
	return nil
}

type member struct {
	key    string
	into   any
	mustBe string
}

// readObject fills members from data, which is valid JSON.
func readObject(path string, data []byte, members []member) *Error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return &Error{path, "must be a JSON object"}
	}
	var keys []string
	for _, m := range members {
		keys = append(keys, m.key)
	}
	seen := make([]bool, len(members))
	for decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		at, i := strings.TrimPrefix(path+"."+text.Safe(key, 40), "."), slices.Index(keys, key)
		switch {
		case i < 0:
			return &Error{at, "is not a known key; the keys are " + join(keys)}
		case seen[i]:
			return &Error{at, "is given twice"}
		case decoder.Decode(members[i].into) != nil:
			return &Error{at, "must be " + members[i].mustBe}
		}
		seen[i] = true
	}
	return nil
}

func indexed(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

func join[S ~string](words []S) string {
	joined := string(words[0])
	for _, word := range words[1:] {
		joined += ", " + string(word)
	}
	return joined
}
