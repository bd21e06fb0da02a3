package launch

import (
	"slices"
	"strings"
	"testing"
)

func TestLookalikes(t *testing.T) {
	for symbol, want := range map[string][]string{
		"CAT":  {},
		"COIN": {"C0IN", "CO1N", "COLN", "C01N", "C0LN"},
		"8":    {"B"},
	} {
		if got, complete := lookalikes(symbol); !complete || !slices.Equal(got, want) {
			t.Errorf("lookalikes(%s) = %q, %t; want %q", symbol, got, complete, want)
		}
	}
}

func TestTooManyLookalikesKeepsTheNearest(t *testing.T) {
	symbol := strings.Repeat("I", 16)
	got, complete := lookalikes(symbol)
	if complete || len(got) != maxLookalikes {
		t.Fatalf("%d lookalikes, complete = %t", len(got), complete)
	}
	for i := range symbol {
		if oneOff := symbol[:i] + "L" + symbol[i+1:]; !slices.Contains(got, oneOff) {
			t.Errorf("%s is missing", oneOff)
		}
	}
}
