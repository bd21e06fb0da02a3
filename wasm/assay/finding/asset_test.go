package finding

import (
	"testing"

	"throne/wasm/amount"
)

func TestAClaimKeepsTheWordingOfPublishedBoards(t *testing.T) {
	for hundredths, want := range map[uint64]string{100_000: "1,000", 123_450: "1,234.5", 50_000: "500"} {
		if got := short(amount.New(hundredths), 2); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
