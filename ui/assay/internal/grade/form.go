package grade

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"throne/wasm/assay/mandate"
	"throne/wasm/text"
)

// A sheet is a mandate as it is typed.
type sheet struct {
	outputs  [mandate.MaxOutputs]outputFields
	count    int
	excludes string
	// The form has no field for these, but must not lose them.
	directive string
	draft     bool
}

type outputFields struct {
	name, formula, decimals, maxAge, source string
	kind                                    int    // into mandate.Kinds
	uses                                    [4]int // how each of mandate.Inputs is used
}

// The uses of an input.
const (
	unused = iota
	atHand
	used
)

var (
	kindNames  = []string{"Shares", "Value", "Token price", "Share price", "Premium"}
	useNames   = []string{"No", "At hand", "Used"}
	inputNames = []string{"Balance", "Multiplier", "Feed", "Quote"}
)

func sheetOf(m *mandate.Mandate) sheet {
	s := sheet{count: len(m.Outputs), excludes: strings.Join(m.Excludes, ", "), directive: m.Directive, draft: m.Draft}
	for i, o := range m.Outputs {
		f := &s.outputs[i]
		f.name, f.formula, f.source, f.kind = o.Name, o.Formula, o.Source, slices.Index(mandate.Kinds, o.Kind)
		if o.Decimals != 0 {
			f.decimals = strconv.FormatUint(o.Decimals, 10)
		}
		if o.MaxPriceAge != nil {
			f.maxAge = strconv.FormatUint(*o.MaxPriceAge, 10)
		}
		for n, input := range mandate.Inputs {
			if slices.Contains(o.Inputs, input) {
				f.uses[n] = used
			} else if slices.Contains(o.PossibleInputs, input) {
				f.uses[n] = atHand
			}
		}
	}
	return s
}

func (s *sheet) add() {
	s.outputs[s.count] = outputFields{name: "Figure " + strconv.Itoa(s.count+1)}
	s.count++
}

func (s *sheet) remove(i int) {
	s.count = len(slices.Delete(s.outputs[:s.count], i, i+1))
}

func keyOf(output int, field string) string { return "outputs[" + strconv.Itoa(output) + "]." + field }

// write returns the file that the sheet stands for, so that the page judges exactly what the CLI would.
func (s *sheet) write() (string, error) {
	m := mandate.Mandate{
		Version: mandate.Version, Outputs: []mandate.Output{}, Directive: s.directive, Draft: s.draft,
		Excludes: strings.Fields(strings.ReplaceAll(text.Fold(s.excludes), ",", " ")),
	}
	var fault error
	whole := func(key, typed string) *uint64 {
		if typed = text.Fold(typed); typed == "" {
			return nil
		}
		n, err := strconv.ParseUint(typed, 10, 64)
		if err != nil && fault == nil {
			fault = &mandate.Error{Key: key, Cause: "must be a whole number, in digits alone"}
		}
		return &n
	}
	for i, f := range s.outputs[:s.count] {
		o := mandate.Output{Name: f.name, Kind: mandate.Kinds[f.kind], Formula: text.Fold(f.formula), Source: f.source}
		if decimals := whole(keyOf(i, "decimals"), f.decimals); decimals != nil {
			o.Decimals = *decimals
		}
		o.MaxPriceAge = whole(keyOf(i, "maxPriceAge"), f.maxAge)
		for n, input := range mandate.Inputs {
			switch f.uses[n] {
			case used:
				o.Inputs = append(o.Inputs, input)
			case atHand:
				o.PossibleInputs = append(o.PossibleInputs, input)
			}
		}
		m.Outputs = append(m.Outputs, o)
	}
	file, _ := json.MarshalIndent(m, "", "  ")
	return string(file) + "\n", fault
}

// faultAt returns what a field shows of err, if that is about its key.
func faultAt(err error, key string) error {
	if fault, ok := errors.AsType[*mandate.Error](err); ok && strings.HasPrefix(fault.Key, key) {
		return errors.New("this " + fault.Cause)
	}
	return nil
}
