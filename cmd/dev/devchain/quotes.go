package devchain

import (
	"fmt"
	"net/http"
	"path"

	"throne/cmd/dev/recorded"
)

// StandInQuotes stands in for the issuer's quote API. It answers any path that ends in a symbol with the share price
// that was recorded beside the demo's feed.
func StandInQuotes() http.Handler {
	mids := map[string]string{}
	for _, r := range recorded.Readings() {
		mids[r.Symbol] = r.ShareMidUSD
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		symbol := path.Base(r.URL.Path)
		if mids[symbol] == "" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"quotes":[{"tokenSymbol":%q,"bid":%[2]q,"ask":%[2]q,"currency":"USD","isTradingHalt":false}]}`, symbol, mids[symbol])
	})
}
