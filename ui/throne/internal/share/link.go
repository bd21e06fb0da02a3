// Package share passes a ticker or its contest on, and greets whoever arrives by such a link.
package share

import (
	"strings"

	"throne/internal/tickerlink"
	"throne/ui/kit"
	"throne/wasm/throne"
)

// Followed returns the link that opened the ticker's page.
func Followed(app *kit.App, symbol string) (tickerlink.Link, error) {
	_, query, _ := strings.Cut(app.Route, "?")
	return tickerlink.Read(symbol, query)
}

// Suggested returns the link that opened the page, if it suggests a stake in the ticker's latest challenge.
func Suggested(app *kit.App, t *throne.Ticker) (link tickerlink.Link, ok bool) {
	link, _ = Followed(app, t.Info.Symbol) // Arrival says what is wrong
	return link, link.Applies(t.Info.LatestChallengeID)
}
