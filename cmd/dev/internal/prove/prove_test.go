package prove

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"throne/cmd/dev/internal/mutants"
	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
)

func wantError(t *testing.T, what string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", what, err, want)
	}
}

// The proofs are too slow for every change, so this notices at once when an edit strands a mutant or the manual.
func TestEveryProofHasAFittingMutantAndARowInTheManual(t *testing.T) {
	root, err := toolchain.Root()
	testkit.Check(t, err)
	proofs, err := loadProofs(root)
	testkit.Check(t, err)
	page, err := os.ReadFile(filepath.Join(root, "docs", "proofs.md"))
	testkit.Check(t, err)
	for _, p := range proofs {
		if !bytes.Contains(page, []byte("`"+p.name+"`")) {
			t.Errorf("docs/proofs.md does not list %s", p.name)
		}
	}
	if listed := bytes.Count(page, []byte("| `check_")); listed != len(proofs) {
		t.Errorf("docs/proofs.md lists %d proofs of %d", listed, len(proofs))
	}
}

func TestProofsAndMutantsMustPairUp(t *testing.T) {
	for want, list := range map[string][]mutants.Mutant{
		"":                          {{Breaks: []string{"check_a"}}},
		"no mutant that breaks":     nil,
		`no "breaks" line`:          {{}},
		"no proof is named check_b": {{Breaks: []string{"check_b"}}},
	} {
		wantError(t, fmt.Sprint(list), assign([]proof{{name: "check_a"}}, list), want)
	}
}

func TestOnlyAFinishedProofHoldsAndOnlyARealCounterexampleRefutes(t *testing.T) {
	for _, c := range []struct{ result, printed, holds, refuted string }{
		{`{"exitcode": 0}`, "", "", "it holds"},
		{`{"exitcode": 0, "num_bounded_loops": 1}`, "", "a loop reached", "it holds"},
		{`{"exitcode": 0}`, "WARNING setUp(): paths have not been fully explored", "warned", "it holds"},
		{`{"exitcode": 1, "models": [{"is_valid": true}]}`, "", "has a counterexample", ""},
		{`{"exitcode": 1, "models": [{"is_valid": false}]}`, "", "may be false", "may be false"},
		{`{"exitcode": 2}`, "", "no answer in time", "no answer in time"},
		{`{"exitcode": 3}`, "", "cannot follow", "cannot follow"},
		{`{"exitcode": 4}`, "", "every path reverts", "every path reverts"},
		{`{"exitcode": 5, "num_paths": null}`, "", "solver failed", "solver failed"},
	} {
		o, err := parseOutcome([]byte(`{"test_results": {"A": [`+c.result+`]}}`), c.printed)
		testkit.Check(t, err)
		wantError(t, c.result, o.holds(), c.holds)
		wantError(t, c.result, o.refuted(), c.refuted)
	}
	_, err := parseOutcome([]byte(`{"test_results": {"A": []}}`), "")
	wantError(t, "a setUp that failed", err, "ran 0 proofs")
}

func TestTheTriageMustMatchTheFindings(t *testing.T) {
	var f finding
	testkit.Check(t, json.Unmarshal([]byte(`{"check": "timestamp", "elements": [{"type": "node", "name": "a < b", "type_specific_fields":
		{"parent": {"type": "function", "name": "f", "type_specific_fields": {"parent": {"type": "contract", "name": "C"}}}}}]}`), &f))
	for triage, want := range map[string]string{
		"# note\ntimestamp C.f x2\n= why\n= and more":       "",
		"timestamp C.f\n= why":                              "2 found, 1 explained",
		"timestamp C.f\ntimestamp C.f\nassembly C.g\n= why": "assembly C.g: explained, but no longer found",
		"timestamp C.f\n\ntimestamp C.f\n= why":             `:1: no "= reason"`,
		"timestamp C.f\n= why\ntimestamp C.f":               `:3: no "= reason"`,
	} {
		explained, err := parseTriage(triage)
		if err == nil {
			err = compare([]finding{f, f}, explained)
		}
		wantError(t, triage, err, want)
	}
}

func TestAFailedCheckIsCountedAndStopsNoOther(t *testing.T) {
	checks := []check{
		{"first", func(context.Context, *workshop) (string, error) { return "fine", errors.New("broken") }},
		{"second", func(context.Context, *workshop) (string, error) { return "fine", nil }},
	}
	var out bytes.Buffer
	if failed := runAll(t.Context(), &out, nil, checks, 2); failed != 1 || strings.Count(out.String(), "fine") != 1 {
		t.Errorf("%d failed:\n%s", failed, &out)
	}
	_, err := choose(checks, []string{"first", "third"})
	wantError(t, "a misspelt name", err, `no check has "third"`)
}
