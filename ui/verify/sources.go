package verify

import (
	"slices"
	"strings"

	"throne/ui/kit"
	"throne/wasm/chain"
	"throne/wasm/text"
)

// sourceName is what to call the endpoint that answered a read.
func sourceName(source string) string {
	return kit.Pick(source == chain.WalletSource, "your wallet's RPC", chain.Host(source))
}

// pageSources names the endpoints that answered the reads on show. A snapshot from an earlier visit has none.
func pageSources(app *kit.App) (names []string) {
	for _, feed := range app.Feeds() {
		last := ""
		for i := range feed.Citations {
			if source := feed.Citations[i].Source; source != last && source != "" {
				if last = source; !slices.Contains(names, sourceName(source)) {
					names = append(names, sourceName(source))
				}
			}
		}
	}
	return names
}

// Warning is what the visitor should know of where the figures come from, or empty.
func Warning(app *kit.App) string {
	if app.Chain == nil || len(app.Deployment.RPCURLs) == 0 {
		return ""
	}
	if own := ownRPC(app); own != "" && app.Chain.Failure(own) != nil {
		others := slices.DeleteFunc(pageSources(app), func(name string) bool { return name == chain.Host(own) })
		if len(others) > 0 {
			return "These figures come from " + strings.Join(others, " and ") + ", not from your own RPC. " + kit.Sentence(app.Chain.Failure(own))
		}
	}
	if quiet := app.Chain.Clock().Quiet(); quiet >= chain.LongQuiet {
		return "No new block has been seen for " + text.Duration(quiet/60*60) + ". Either the chain is idle, or the RPC is stuck and these figures are out of date."
	}
	return ""
}
