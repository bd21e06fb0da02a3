package income

import (
	"testing"

	"throne/wasm/amount"
)

func TestPaybackRoundsUpAndKnowsNever(t *testing.T) {
	for _, c := range []struct {
		cost, earned, seconds, want uint64
		ok                          bool
	}{
		{5e16, 1e16, 86400, 5 * 86400, true},
		{10, 3, 1, 4, true},
		{5e16, 0, 86400, 0, false},
		{5e16, 1, 86400, 0, false},
	} {
		if got, ok := Payback(amount.New(c.cost), amount.New(c.earned), c.seconds); got != c.want || ok != c.ok {
			t.Errorf("%+v: got %d, %t", c, got, ok)
		}
	}
}
