package formats_test

import (
	"os"
	"strings"
	"testing"

	"throne/internal/testkit"
	"throne/internal/tickerlink"
)

func TestASharedTickerLinkOpensWhole(t *testing.T) {
	stored := strings.TrimSpace(string(testkit.Must(os.ReadFile("testdata/v1/ticker-link.txt"))(t)))
	_, query, _ := strings.Cut(stored, "?")
	if link, err := tickerlink.Read("CROWN", query); link.Route() != stored {
		t.Errorf("it opened as %+v (%v)", link, err)
	}
}
