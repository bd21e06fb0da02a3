package mutants

import (
	"strings"
	"testing"
)

const source = "contract A {\n    function f(uint a) {\n        if (a > 1)\n            revert();\n        g(a); g(a);\n    }\n}\n"

func TestMutantsApplyAcrossLines(t *testing.T) {
	l, err := parseList("# note\nskip test/x.t.sol\nfile A.sol\n\n- if (a > 1)\n- revert();\n+\n= unreachable\n- a > 1\n+ a >= 1\nbreaks check_a\n")
	if err != nil || len(l.Mutants) != 2 || len(l.Skipped) != 1 || l.Mutants[0].Equivalent != "unreachable" || l.Mutants[1].Line != 9 || len(l.Mutants[1].Breaks) != 1 {
		t.Fatalf("parsed %+v, %v", l, err)
	}
	if mutated, line, err := l.Mutants[0].apply(source); err != nil || line != 3 || strings.Contains(mutated, "revert") {
		t.Errorf("line %d, %v:\n%s", line, err, mutated)
	}
	if mutated, _, _ := l.Mutants[1].apply(source); mutated != strings.Replace(source, ">", ">=", 1) {
		t.Errorf("got:\n%s", mutated)
	}
}

func TestFaultyListsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"- a\n+ b":                  "line 1: expected",
		"file A\n- a > 1":           `line 2: no "+"`,
		"file A\n- g(a);\n+":        "occurs 2 times",
		"file A\n- a < 1\n+ a":      "occurs 0 times",
		"file A\n- a > 1\n+ a  > 1": "changes nothing",
	} {
		l, err := parseList(text)
		if err == nil {
			_, _, err = l.Mutants[0].apply(source)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
