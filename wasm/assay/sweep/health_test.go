package sweep

import (
	"slices"
	"strings"
	"testing"

	"throne/wasm/assay/finding"
	"throne/wasm/assay/market"
)

func board(edit func(*Board)) *Board {
	shareCount := &finding.Finding{Claim: finding.Claim{Class: finding.ShareCount}}
	b := &Board{BlockTime: 10_000, AssetsScanned: 200, Cohort: market.Cohort{Quorum: true}, Findings: slices.Repeat([]*finding.Finding{shareCount}, 35)}
	edit(b)
	return b
}

func TestDegraded(t *testing.T) {
	previous := board(func(*Board) {})
	for name, c := range map[string]struct {
		edit func(*Board)
		want string
	}{
		"a tenth unread":        {func(b *Board) { b.Errors = make([]Omission, 20) }, ""},
		"more unread":           {func(b *Board) { b.Errors = make([]Omission, 21) }, "21 of 200 assets"},
		"no quorum":             {func(b *Board) { b.Cohort.Quorum = false }, "feeds could be read"},
		"four fifths of assets": {func(b *Board) { b.AssetsScanned = 160 }, ""},
		"fewer assets":          {func(b *Board) { b.AssetsScanned = 159 }, "covers 159 of 200"},
		"four fifths of counts": {func(b *Board) { b.Findings = b.Findings[:28] }, ""},
		"fewer counts":          {func(b *Board) { b.Findings, b.BlockTime = b.Findings[:27], 12_700 }, "27 of 35"},
		"fewer, 45 minutes on":  {func(b *Board) { b.Findings, b.BlockTime = b.Findings[:27], 12_701 }, ""},
		"no findings":           {func(b *Board) { b.Findings, b.BlockTime = nil, 99_000 }, "no findings"},
		"mostly withheld":       {func(b *Board) { b.Withheld = make([]*finding.Finding, 36) }, "36 of 71 findings"},
		"older":                 {func(b *Board) { b.BlockTime-- }, "is newer"},
		"another chain":         {func(b *Board) { b.ChainID++ }, "another chain"},
	} {
		got := board(c.edit).Degraded(previous)
		if len(got) != min(len(c.want), 1) || !strings.Contains(strings.Join(got, ""), c.want) {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestABoardIsHealthyForTwentyMinutes(t *testing.T) {
	b := board(func(*Board) {})
	if young, old := b.Problems(11_200), b.Problems(11_201); len(young) != 0 || len(old) != 1 {
		t.Errorf("problems %q, then %q", young, old)
	}
}
