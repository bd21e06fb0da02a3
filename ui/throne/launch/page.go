// Package launch is the page that starts a ticker, for a new token or an existing one.
package launch

import (
	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/throne"
)

const (
	newToken = iota
	existingToken
)

var kinds = []string{"New token", "Existing token"}

// Page is #/launch. Both forms stay on it, so that switching loses nothing typed.
type Page struct {
	kit.Wired
	kind            int
	symbol, address string
}

// New returns the page for #/launch, #/launch/SYMBOL or #/launch/TOKEN_ADDRESS.
func New(rest string) kit.Page {
	if symbol, err := throne.ParseSymbol(rest); err == nil {
		return &Page{symbol: symbol}
	}
	if amount.MeansAddress(rest) {
		return &Page{kind: existingToken, address: rest}
	}
	return &Page{}
}

// Title implements kit.Page.
func (c *Page) Title() string { return "Launch a token" }

func (c *Page) notDeployed() bool { return c.App.Host != nil && !c.App.Deployment.HasThrone() }
