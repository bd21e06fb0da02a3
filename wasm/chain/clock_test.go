package chain

import (
	"testing"
	"time"

	"throne/internal/testkit"
)

func TestClock(t *testing.T) {
	// A step lets seconds pass on the device, reads a head if it has one, and checks the time.
	type step struct{ pass, number, time, want uint64 }
	for name, steps := range map[string][]step{
		"is unknown before a read":           {{pass: 9}},
		"ticks between reads":                {{0, 1, 1000, 1000}, {pass: 7, want: 1007}},
		"runs on over a quiet chain":         {{0, 1, 1000, 1000}, {600, 1, 1000, 1600}, {600, 1, 1000, 2200}},
		"does not jitter backwards":          {{0, 1, 1000, 1000}, {10, 2, 1008, 1010}},
		"follows a time skip":                {{0, 1, 1000, 1000}, {1, 2, 90_000, 90_000}, {pass: 1, want: 90_001}},
		"catches up after uncounted sleep":   {{0, 1, 1000, 1000}, {0, 36_001, 4600, 4600}},
		"keeps a counted sleep":              {{0, 1, 1000, 1000}, {3600, 2, 1100, 4600}},
		"drops a time the chain contradicts": {{0, 1, 9_000_000, 9_000_000}, {10, 2, 1010, 1010}},
	} {
		timer := &testkit.Timer{Start: time.Date(1999, 1, 1, 0, 0, 0, 0, time.UTC)}
		clock := Clock{timer: timer}
		for i, s := range steps {
			timer.Skip(time.Duration(s.pass) * time.Second)
			if s.number != 0 {
				clock.observe(Head{Number: s.number, Time: s.time})
			}
			if got := clock.Now(); got != s.want {
				t.Errorf("%s: step %d gives %d, want %d", name, i, got, s.want)
			}
		}
	}
}
