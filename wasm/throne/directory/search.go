package directory

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

const (
	symbolsPerCall = 2000 // the lens's limit
	maxSearch      = 64   // the longest name that the launcher takes
)

// ParseSearch is ParseSearchOn without a chain.
//
// Deprecated: use ParseSearchOn.
func ParseSearch(typed string) (string, error) { return ParseSearchOn(typed, 0) }

// ParseSearchOn returns what was typed as Query.Search takes it: blank, a checksummed address, or words in capitals.
func ParseSearchOn(typed string, chainID uint64) (string, error) {
	typed = text.Fold(typed)
	switch {
	case typed == "" || typed == "$":
		return "", nil
	case len(typed) > throne.MaxSymbolLength+1 && amount.MeansAddress(typed):
		address, err := amount.ParseAddressOn(typed, chainID)
		return address.Hex(), err
	}
	search := searchable(typed)
	if search == "" || utf8.RuneCountInString(search) > maxSearch {
		return "", fmt.Errorf("“%s” is not a ticker or a name: use 1 to %d letters and digits", text.Safe(typed, 24), maxSearch)
	}
	return search, nil
}

// searchable keeps the words of a text, in capitals, so that "Makers' Guild" is found by "makers guild".
func searchable(s string) string {
	s = strings.ReplaceAll(strings.ToUpper(text.Fold(s)), "'", "")
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }), " ")
}

func (d *Directory) search(ctx context.Context, r chain.Reader, q Query) (*Listing, error) {
	if common.IsHexAddress(q.Search) {
		return d.searchToken(ctx, r, q)
	}
	for {
		known := d.index.all()
		matches := rank(known, q.Search)

		// Each search also asks for symbols beyond those known, and is repeated only if there were any.
		var batch chain.Batch
		var more lens.SymbolsResult
		l := &Listing{Query: q, Total: len(matches)}
		rows := chain.Into(&batch, &l.Rows, d.lens.TickerRows(pageOf(matches, q.Page)))
		chain.Into(&batch, &more, d.lens.Symbols(amount.New(uint64(len(known))), amount.New(symbolsPerCall)))
		if _, err := r.Read(ctx, &batch); err != nil {
			return nil, err
		}
		added := strings.Fields(more.Joined)
		if len(added) == 0 {
			l.Evidence = rows.Citation()
			return l, nil
		}
		d.index.extend(len(known), added)
	}
}

func (d *Directory) searchToken(ctx context.Context, r chain.Reader, q Query) (*Listing, error) {
	var batch chain.Batch
	var found lens.LookupTokenResult
	result := chain.Into(&batch, &found, d.lens.LookupToken(common.HexToAddress(q.Search)))
	if _, err := r.Read(ctx, &batch); err != nil {
		return nil, err
	}
	l := &Listing{Query: q, Evidence: result.Citation()}
	if found.Row.Info.Symbol != "" {
		l.Rows, l.Total = []lens.TickerRow{found.Row}, 1
	}
	return l, nil
}

// rank returns the symbols that contain part: those that start with it first, and the shorter first among equals.
func rank(symbols []string, part string) (matches []string) {
	for _, symbol := range symbols {
		if strings.Contains(symbol, part) {
			matches = append(matches, symbol)
		}
	}
	slices.SortFunc(matches, func(a, b string) int {
		return cmp.Or(min(strings.Index(a, part), 1)-min(strings.Index(b, part), 1), len(a)-len(b), strings.Compare(a, b))
	})
	return matches
}

// index holds the symbols read so far. The registry only ever appends to them.
type index struct {
	mu      sync.Mutex
	symbols []string
}

func (x *index) all() []string {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.symbols
}

func (x *index) extend(from int, symbols []string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if len(x.symbols) == from { // or else another search got there first
		x.symbols = append(x.symbols, symbols...)
	}
}
