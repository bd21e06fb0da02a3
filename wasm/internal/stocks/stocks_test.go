package stocks

import (
	"strings"
	"testing"

	"throne/wasm/amount"
)

func TestEveryAddressIsCheckedAndListedOnce(t *testing.T) {
	addresses := map[string]bool{}
	for line := range strings.Lines(robinhood) {
		for _, cell := range strings.Fields(line)[1:] {
			if parsed, err := amount.ParseAddress(cell); err != nil || parsed.Hex() != cell || addresses[cell] {
				t.Errorf("%s is repeated or lacks its checksum: %v", cell, err)
			}
			addresses[cell] = true
		}
	}
	if len(addresses) != 56+35 {
		t.Errorf("%d addresses", len(addresses))
	}
}
