package catalog

import (
	"errors"
	"strconv"
	"strings"

	"throne/wasm/amount"
	"throne/wasm/text"
)

// MaxSymbol is the most characters of a symbol that are kept.
const MaxSymbol = 24

// UnknownError is the answer for a ticker that no known token has.
type UnknownError struct {
	Symbol     string
	DidYouMean string // the nearest ticker within two edits, if any
	Gap        string // the catalog's
}

func (e *UnknownError) Error() string {
	s := "no Stock Token is called " + strconv.Quote(e.Symbol)
	if e.Gap != "" {
		s += " among those found so far (" + e.Gap + ")"
	}
	if e.DidYouMean != "" {
		s += "; did you mean " + e.DidYouMean + "?"
	}
	return s
}

// Find returns the asset for a ticker as people type it, in any case and with or without "$", or for a
// token's address.
func (c *Catalog) Find(query string) (Asset, error) {
	query = strings.TrimPrefix(text.Fold(query), "$")
	if query == "" {
		return Asset{}, errors.New("enter a ticker, such as NVDA")
	}
	if amount.MeansAddress(query) {
		token, err := amount.ParseAddressOn(query, c.ChainID)
		asset, _ := c.ByAddress(token)
		return asset, err
	}

	symbol := strings.ToUpper(text.Safe(query, MaxSymbol))
	matches := c.bySymbol(symbol)
	switch {
	case len(matches) == 0:
		return Asset{}, &UnknownError{Symbol: symbol, DidYouMean: c.nearest(symbol), Gap: c.Gap}
	case len(matches) > 1 && matches[0].Unlisted:
		return Asset{}, errors.New("the factory made several tokens called " + symbol + ", among them " +
			matches[0].Token.Hex() + " and " + matches[1].Token.Hex() + "; give an address instead")
	}
	return matches[0], nil
}

// bySymbol puts a listed token first, as Assets does.
func (c *Catalog) bySymbol(symbol string) (matches []Asset) {
	for _, a := range c.Assets {
		if strings.EqualFold(a.Symbol, symbol) {
			matches = append(matches, a)
		}
	}
	return matches
}

func (c *Catalog) nearest(symbol string) (nearest string) {
	fewest := 3
	for _, a := range c.Assets {
		if edits := distance(symbol, strings.ToUpper(a.Symbol)); edits < fewest {
			nearest, fewest = a.Symbol, edits
		}
	}
	return nearest
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-2][j-2], d[i-1][j], d[i][j-1])
			default:
				d[i][j] = 1 + min(d[i-1][j-1], d[i-1][j], d[i][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
