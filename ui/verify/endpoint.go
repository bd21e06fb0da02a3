package verify

import (
	"errors"
	"slices"
	"strings"

	"throne/internal/weburl"
	"throne/ui/kit"
	"throne/wasm/chain"
	"throne/wasm/store"
	"throne/wasm/text"
)

const (
	endpointKey     = "rpc"
	endpointVersion = 1
	maxURL          = 500
)

// parseURL accepts what the content security policy lets the page call: https, or http to this device.
func parseURL(typed string) (string, error) {
	if len(typed) > maxURL {
		return "", errors.New("the URL is longer than 500 characters")
	}
	url := weburl.Split(strings.Trim(text.Fold(typed), `"'<>`))
	local := url.IsLocal()
	if url.Scheme == "" {
		url.Scheme = kit.Pick(local, "http", "https")
	}
	switch {
	case url.Scheme != "https" && (url.Scheme != "http" || !local):
		return "", errors.New("use an https:// URL; http:// works only for localhost and 127.0.0.1")
	case !url.IsWeb():
		return "", errors.New("enter the URL of an RPC node, such as https://rpc.example.org")
	case url.User != "":
		return "", errors.New("browsers do not call a URL with a user name or password: use one with the key in its path")
	}
	return url.String(), nil
}

// RestoreRPC applies the visitor's own RPC from an earlier visit. On a shared origin it does not,
// since another site could have put a lying node there.
func RestoreRPC(app *kit.App) {
	var saved string
	if app.SharedOrigin() || store.Load(app.Store, endpointKey, endpointVersion, &saved) != nil {
		return
	}
	if url, err := parseURL(saved); err == nil {
		prefer(app, url)
	}
}

// prefer asks url before the site's own endpoints, or only those if it is empty.
func prefer(app *kit.App, url string) {
	urls := app.Deployment.RPCURLs
	if url != "" {
		urls = append([]string{url}, urls...)
	}
	app.Chain.SetURLs(urls)
}

// ownRPC is the visitor's choice, if it is not the site's first anyway.
func ownRPC(app *kit.App) string {
	first := app.Chain.URLs()[0]
	return kit.Pick(first == app.Deployment.RPCURLs[0], "", first)
}

// remember reports whether the choice will outlast this visit.
func remember(app *kit.App, url string) bool {
	if url == "" {
		return app.Store.Delete(endpointKey) == nil
	}
	return !app.SharedOrigin() && store.Save(app.Store, endpointKey, endpointVersion, url) == nil
}

// pageCitations gathers the reads behind the figures on show.
func pageCitations(app *kit.App) (all []chain.Citation) {
	for _, feed := range app.Feeds() {
		all = slices.Concat(all, feed.Citations)
	}
	return all
}
