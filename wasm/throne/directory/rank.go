package directory

import (
	"context"
	"math"
	"sort"
	"strings"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne/census"
)

// Order is how tickers are sorted.
type Order int

// The orders. Among equals, and under Newest, the better match of a search comes first, and then the newer ticker.
const (
	Newest Order = iota
	MarketCap
	// Fees counts all that a ticker has earned, with its tokens at today's price.
	Fees
	// ClosingSoonest starts with the challenges that take stakes, and goes on with those that wait to be finalized.
	ClosingSoonest
)

// Rank returns the symbols of the tickers whose symbol or name matches a search, or of all, in an order. It needs every
// ticker, which all keeps for the next time. [Directory.ReadRanked] reads a page of the result.
func (d *Directory) Rank(ctx context.Context, r chain.Reader, all *census.Census, search string, order Order, progress census.Progress) ([]string, error) {
	tokens, now, err := all.Read(ctx, r, d.file, progress)
	if err != nil {
		return nil, err
	}
	tokens = matching(tokens, search)

	var prices census.Prices
	if order == MarketCap || order == Fees {
		batch := chain.Batch{ChunkSize: 1}
		asked := census.AskPrices(&batch, d.file, tokens)
		if _, err := r.Read(ctx, &batch); err != nil {
			return nil, err
		}
		prices = asked()
	}
	return sorted(tokens, func(t *census.Token) (score uint256.Int) {
		switch {
		case order == MarketCap:
			if worth, ok := prices.MarketCap(t); ok {
				score = worth
			}
		case order == Fees:
			score = prices.Fees(t)
		case order == ClosingSoonest && t.Deadline > now:
			score = amount.New(math.MaxUint64 - t.Deadline)
		case order == ClosingSoonest && t.Deadline != 0:
			score = amount.New(math.MaxInt64 - t.Deadline)
		}
		return score
	}), nil
}

// sorted returns the symbols from the highest score down. Equals keep their places.
func sorted(tokens []census.Token, score func(*census.Token) uint256.Int) []string {
	scores, places := make([]uint256.Int, len(tokens)), make([]int, len(tokens))
	for i := range tokens {
		scores[i], places[i] = score(&tokens[i]), i
	}
	sort.SliceStable(places, func(i, j int) bool { return scores[places[i]].Gt(&scores[places[j]]) })
	symbols := make([]string, len(tokens))
	for i, place := range places {
		symbols[i] = tokens[place].Symbol
	}
	return symbols
}

// matching returns the tokens whose symbol matches, the best first, and then those whose name does, the newest first.
// A symbol always comes first, since anyone can give a token another's name.
func matching(tokens []census.Token, search string) (matches []census.Token) {
	if search != "" {
		symbols, bySymbol := make([]string, len(tokens)), make(map[string]*census.Token, len(tokens))
		for i := range tokens {
			symbols[i], bySymbol[tokens[i].Symbol] = tokens[i].Symbol, &tokens[i]
		}
		for _, symbol := range rank(symbols, search) {
			matches = append(matches, *bySymbol[symbol])
		}
	}
	// A letter or two is in most names, so it counts only at the start of a word.
	part := search
	if len(part) < 3 {
		part = " " + part
	}
	for i := len(tokens) - 1; i >= 0; i-- {
		if t := &tokens[i]; search == "" || !strings.Contains(t.Symbol, search) && strings.Contains(" "+searchable(t.Name), part) {
			matches = append(matches, *t)
		}
	}
	return matches
}
