package kit

import (
	"slices"

	"throne/wasm/chain"
)

// Cite enters reads that no Live made among the page's evidence, replacing those that f held. Call it under the lock.
func (a *App) Cite(f *Feed, citations []chain.Citation) {
	if f.Citations = citations; !slices.Contains(a.feeds, f) {
		a.feeds = append(a.feeds, f)
	}
}
