package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"throne/wasm/assay/catalog"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/market"
	"throne/wasm/assay/sweep"
	"throne/wasm/text"
)

const (
	defaultFindings = 25
	maxFindings     = 100
)

type findingsInput struct {
	Symbol      string `json:"symbol,omitempty" jsonschema:"only this ticker"`
	DefectClass string `json:"defectClass,omitempty" jsonschema:"only this class, such as SHARE_COUNT_MISREAD_RISK"`
	MinSeverity string `json:"minSeverity,omitempty" jsonschema:"info, low, medium, high or critical"`
	Limit       *int   `json:"limit,omitempty" jsonschema:"how many to return, from 1 to 100; 25 if absent"`
}

type findingsAnswer struct {
	SweepBlock            uint64        `json:"sweepBlock,string"`
	ObservedAt            string        `json:"observedAt"`
	AgeSeconds            uint64        `json:"snapshotAgeSeconds"`
	Stale                 bool          `json:"snapshotStale"`
	CitationsReproducible bool          `json:"citationsReproducible"`
	CitationLifetime      int           `json:"citationLifetimeSeconds"`
	Health                health        `json:"sweepHealth"`
	MarketClosed          bool          `json:"marketClosed"`
	Cohort                market.Cohort `json:"cohort"`

	TotalPublished int                `json:"totalPublished"`
	TotalWithheld  int                `json:"totalWithheld"`
	Matching       int                `json:"matching"`
	Count          int                `json:"count"`
	Findings       []*finding.Finding `json:"findings"`
	// These keep an empty list from reading as a clean result.
	MatchingWithheld int              `json:"matchingWithheld"`
	NotAssessed      []sweep.Omission `json:"notAssessed"`
	Unquoted         []sweep.Omission `json:"unquoted"`
}

type health struct {
	Healthy  bool     `json:"healthy"`
	Problems []string `json:"problems"`
}

func (s *Server) findings(ctx context.Context, in findingsInput) (*findingsAnswer, error) {
	only, err := s.filterFor(ctx, in)
	if err != nil {
		return nil, err
	}
	b, setback := s.boards.recent(ctx)
	if b == nil {
		return nil, setback
	}

	now := max(s.client.Clock().Now(), b.BlockTime)
	age, problems := now-b.BlockTime, append([]string{}, b.Problems(now)...)
	if setback != nil {
		problems = append(problems, "a newer sweep failed: "+setback.Error())
	}
	if b.CatalogGap != "" {
		problems = append(problems, "tokens may be missing: "+b.CatalogGap)
	}
	matching := only.findings(b.Findings)
	shown := matching[:min(len(matching), only.limit)]
	return &findingsAnswer{
		SweepBlock: b.BlockNumber, ObservedAt: b.ObservedAt, AgeSeconds: age, Stale: age > sweep.MaxAge,
		CitationsReproducible: age <= sweep.CitationLifetime, CitationLifetime: sweep.CitationLifetime,
		Health: health{len(problems) == 0, problems}, MarketClosed: b.MarketClosed, Cohort: b.Cohort,
		TotalPublished: len(b.Findings), TotalWithheld: len(b.Withheld), Matching: len(matching), Count: len(shown), Findings: shown,
		MatchingWithheld: len(only.findings(b.Withheld)), NotAssessed: only.omissions(b.Errors), Unquoted: only.omissions(b.Unquoted),
	}, nil
}

// A filter's zero fields let everything through.
type filter struct {
	asset    *catalog.Asset
	class    finding.Class
	severity finding.Severity
	limit    int
}

func (s *Server) filterFor(ctx context.Context, in findingsInput) (f filter, err error) {
	f = filter{class: finding.Class(strings.ToUpper(in.DefectClass)), limit: defaultFindings}
	if in.Limit != nil {
		f.limit = *in.Limit
	}
	switch {
	case f.limit < 1 || f.limit > maxFindings:
		return f, fmt.Errorf("limit must be from 1 to %d", maxFindings)
	case f.class == finding.NotAware:
		return f, errors.New("a sweep names no holder contract; ask assay_check_contract about one")
	case f.class != "" && !slices.Contains(finding.Classes, f.class):
		return f, fmt.Errorf("defectClass %q is none of %v", text.Safe(in.DefectClass, 40), finding.Classes)
	}
	if in.MinSeverity != "" {
		if err := f.severity.UnmarshalText([]byte(in.MinSeverity)); err != nil {
			return f, err
		}
	}
	if in.Symbol == "" {
		return f, nil
	}
	asset, err := s.assay.Find(ctx, in.Symbol)
	if err == nil && asset.Symbol == "" {
		err = errors.New("no known Stock Token has that address; assay_check_symbol assesses any")
	}
	f.asset = &asset
	return f, err
}

func (f filter) findings(all []*finding.Finding) []*finding.Finding {
	return slices.DeleteFunc(append([]*finding.Finding{}, all...), func(found *finding.Finding) bool {
		return f.asset != nil && found.Token != f.asset.Token || f.class != "" && found.Class != f.class || found.Severity < f.severity
	})
}

func (f filter) omissions(all []sweep.Omission) []sweep.Omission {
	return slices.DeleteFunc(append([]sweep.Omission{}, all...), func(o sweep.Omission) bool {
		return f.asset != nil && o.Symbol != f.asset.Symbol
	})
}
