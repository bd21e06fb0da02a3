package main

import (
	"throne/cmd/prerender/internal/stencil"
)

// An earlyPage is one whose figures show before the program has arrived.
type earlyPage struct {
	stencil.Page
	// route opens it, on the ticker named placeholderSymbol if it takes one.
	route string
	// sample makes up a visit. Between them, the samples must show every state that the page can be in.
	sample  func(seed uint64) *stencil.Sample
	samples int
}

// earlyPages are by their names in public/ahead.js.
var earlyPages = map[string]earlyPage{"ticker": tickerPage(), "directory": directoryPage()}

func (p earlyPage) cut() (stencil.Stencil, error) {
	var renderings []stencil.Rendering
	for seed := uint64(0); len(renderings) < p.samples; seed++ {
		sample := p.sample(seed)
		if !p.Requires.Holds(sample) {
			continue
		}
		main, err := rendered(sample)
		if err != nil {
			return stencil.Stencil{}, err
		}
		renderings = append(renderings, stencil.Rendering{Sample: sample, Main: main})
	}
	return stencil.Cut(p.Page, renderings), nil
}
