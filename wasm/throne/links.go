package throne

import "throne/wasm/deployment"

// robinhoodChainID is the one chain that Uniswap's app and the chart sites know by the slug "robinhood".
const robinhoodChainID = 4663

// Link leads to another site.
type Link struct {
	Label string `json:"label"`
	URL   string `json:"url"`
}

// Links lists the other sites that show the ticker's token and pool.
func (t *Ticker) Links(file *deployment.File) []Link {
	links := []Link{}
	if file.ExplorerURL != "" {
		links = append(links, Link{"Explorer", file.ExplorerURL + "/token/" + t.Info.Token.Hex()})
	}
	if file.ChainID == robinhoodChainID && t.Pool.Exists {
		pool := t.Pool.ID.Hex()
		links = append(links,
			Link{"Uniswap", "https://app.uniswap.org/explore/pools/robinhood/" + pool},
			Link{"DEX Screener", "https://dexscreener.com/robinhood/" + pool},
			Link{"GeckoTerminal", "https://www.geckoterminal.com/robinhood/pools/" + pool},
		)
	}
	return links
}
