package wallet

import (
	"strings"

	"throne/internal/weburl"
)

// An AppLink opens a page inside a wallet's own browser, the only one on a phone that has a wallet.
type AppLink struct{ Name, URL string }

// AppLinks returns links to the page at pageURL, or none if no phone could load it from there.
func AppLinks(pageURL string) []AppLink {
	url := weburl.Split(pageURL)
	if url.Scheme != "https" {
		return nil
	}
	page := weburl.Escape(pageURL)
	return []AppLink{
		{"MetaMask", "https://link.metamask.io/dapp/" + strings.TrimPrefix(url.String(), "https://")},
		{"Coinbase Wallet", "https://go.cb-w.com/dapp?cb_url=" + page},
		{"Trust", "https://link.trustwallet.com/open_url?coin_id=60&url=" + page},
		{"Phantom", "https://phantom.app/ul/browse/" + page + "?ref=" + weburl.Escape("https://"+url.Host)},
		{"OKX", "https://web3.okx.com/download?deeplink=" + weburl.Escape("okx://wallet/dapp/url?dappUrl="+page)},
	}
}
