package main

import (
	s "throne/cmd/prerender/internal/stencil"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/directory"
)

// directoryResults answer the calls of directory.Read.
type directoryResults struct {
	Context          lens.Context
	Rows             []lens.TickerRow
	Staking, Waiting lens.LiveChallengesResult
}

func directoryPage() earlyPage {
	result := s.Result[directoryResults]
	rows, total := result("Rows"), result("Context").Get("TickerCount")
	row := rows.Row()
	info, token := row.Get("Info"), row.Get("Token")
	inRow := phaseTerms(info, row.Get("LatestChallenge")).With(s.TermsOf(row, token.Get("Decimals").Value()))
	inRow.Usual = []s.Formula{usualToken(info, token)}

	terms := s.TermsOf(total).With(s.Terms{
		Figures: []s.Formula{s.Exact(rows.Len(), s.Number(0))},
		Cases: []s.Formula{
			s.Less(s.Number(1), total.Value()), s.Less(s.Number(0), total.Value()), s.Less(s.Number(directory.PageSize), total.Value()),
		},
		Lists: []s.List{{Field: rows, Row: inRow}},
	})
	for _, name := range []string{"Staking", "Waiting"} {
		list := result(name).Get("Rows")
		terms = terms.With(s.Terms{
			Cases: []s.Formula{s.Less(s.Number(0), list.Len()), s.Equal(result(name).Get("NextID").Value(), s.Number(0))},
			Lists: []s.List{{Field: list, Row: contestTerms(list.Row()).With(s.TermsOf(list.Row()))}},
		})
	}
	return earlyPage{
		Page:  s.Page{Requires: s.Less(rows.Len(), s.Number(directory.PageSize+1)), Terms: terms},
		route: "#/", sample: sampleDirectory, samples: 120,
	}
}

func sampleDirectory(seed uint64) *s.Sample {
	sample, results, r := s.NewSample[directoryResults](seed)
	now := sample.Head.Time + sample.Elapsed
	const full = directory.PageSize
	total := [...]uint64{0, 1, 2, r.Uint64N(8), r.Uint64N(8), r.Uint64N(full), full + r.Uint64N(2), full + r.Span()}[r.IntN(8)]
	results.Context.TickerCount, results.Rows = total, make([]lens.TickerRow, min(total, full))
	for i := range results.Rows {
		row := &results.Rows[i]
		r.Fill(row)
		sampleTicker(r, &row.Info, &row.Token, now)
		if sampleChallenge(r, &row.LatestChallenge, now); r.OneIn(5) {
			row.LatestChallenge = lens.ChallengeInfo{}
		}
	}
	for _, list := range []*lens.LiveChallengesResult{&results.Staking, &results.Waiting} {
		for i := range list.Rows {
			sampleChallenge(r, &list.Rows[i], now)
		}
		if r.OneIn(2) {
			list.NextID.Clear()
		}
	}
	sample.Route = "#/"
	return sample
}
