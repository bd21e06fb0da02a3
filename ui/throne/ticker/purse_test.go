package ticker

import (
	"testing"

	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

func TestYoursPointsToTheChallengesThatItDoesNotCover(t *testing.T) {
	for count, want := range map[uint64]string{
		throne.PageSize:     "",
		throne.PageSize + 1: "Stakes in 1 earlier challenge are not counted here.",
		throne.PageSize + 7: "Stakes in 7 earlier challenges are not counted here.",
	} {
		ticker := &throne.Ticker{}
		ticker.Info.ChallengeCount, ticker.Challenges = count, make([]lens.ChallengeRow, throne.PageSize)
		if got := uncovered(ticker); got != want {
			t.Errorf("%d challenges: %q, want %q", count, got, want)
		}
	}
}
