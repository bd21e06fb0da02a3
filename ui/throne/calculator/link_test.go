package calculator

import (
	"strings"
	"testing"

	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

func TestLinkCarriesALiveChallengeExactly(t *testing.T) {
	scenario := settle.Scenario{
		Totals: settle.Stakes{Challenger: amount.New(1234e15), Reigning: amount.New(1e16 + 1)},
		Own:    settle.Stakes{Reigning: amount.New(1)},
		Side:   settle.Reigning,
	}
	// Links that people have shared must go on working, so the format is pinned.
	const query = "side=reigning&challenger=1.234&reigning=0.010000000000000001&own-reigning=0.000000000000000001" +
		"&swap=1&volume=25&cut=2.5&deadline=1804255509&v=1"
	if got := Link(scenario, 1804255509, 250); got != "#/preview?"+query {
		t.Errorf("got %s", got)
	}
	f, err := readLink("registry=0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed&" + query + ".")
	if err != nil || f.link() != "#/preview?"+query {
		t.Fatalf("read back as %s, %v", f.link(), err)
	}
	if p, err := f.preview(); err != nil || p.Scenario != scenario {
		t.Errorf("got %+v, %v", p, err)
	}
	for end := range len(query) {
		if _, err := readLink(query[:end]); err == nil {
			t.Errorf("accepted the link cut to %q", query[:end])
		}
	}
}

func TestBadLinksSayWhy(t *testing.T) {
	for query, want := range map[string]string{
		"v=2":                     "needs a newer copy",
		"side=up&v=1":             `"up" is not a side`,
		"deadline=soon&v=1":       "not a time",
		"stake=1&stake=2&v=1":     "“stake” twice",
		strings.Repeat("&", 2001): "too long",
		"stake=1,234&v=1":         "correct the field “Amount”",
		"own-reigning=1&v=1":      "exceeds its side's total",
		"challenger=1e11&v=1":     "what the contract can hold",
	} {
		f, err := readLink(query)
		if err == nil {
			_, err = f.preview()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v; want %q", query, err, want)
		}
	}
}
