package wallet

import "strings"

// An AppLink opens a page inside a wallet's own browser, the only one on a phone that has a wallet.
type AppLink struct{ Name, URL string }

// AppLinks returns links to the page at pageURL, or none if no phone could load it from there.
func AppLinks(pageURL string) []AppLink {
	rest, ok := strings.CutPrefix(pageURL, "https://")
	if !ok {
		return nil
	}
	host := rest
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		host = rest[:end]
	}
	page := escape(pageURL)
	return []AppLink{
		{"MetaMask", "https://link.metamask.io/dapp/" + rest},
		{"Coinbase Wallet", "https://go.cb-w.com/dapp?cb_url=" + page},
		{"Trust", "https://link.trustwallet.com/open_url?coin_id=60&url=" + page},
		{"Phantom", "https://phantom.app/ul/browse/" + page + "?ref=" + escape("https://"+host)},
		{"OKX", "https://web3.okx.com/download?deeplink=" + escape("okx://wallet/dapp/url?dappUrl="+page)},
	}
}

// escape percent-encodes all but RFC 3986's unreserved characters; net/url is too large to ship.
func escape(s string) string {
	const hex = "0123456789ABCDEF"
	var b strings.Builder
	for _, c := range []byte(s) {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("-._~", c) >= 0 {
			b.WriteByte(c)
		} else {
			b.Write([]byte{'%', hex[c>>4], hex[c&15]})
		}
	}
	return b.String()
}
