// Package tokenlist writes the registry's tickers in Uniswap's token list format, which wallets and exchanges import.
package tokenlist

import (
	"context"
	"errors"
	"slices"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

// The format's limits.
const (
	MaxTokens = 10_000
	maxName   = 60
)

// List is a token list.
type List struct {
	Name      string  `json:"name"`
	Timestamp string  `json:"timestamp"`
	Version   Version `json:"version"`
	Tokens    []Token `json:"tokens"`

	// What the format has no room for.
	WithoutDecimals []string `json:"-"` // symbols
	Surplus         int      `json:"-"` // the newest tickers, past MaxTokens
}

// Version tells importers of an update. The format wants a new minor version for added tokens, and tickers are only
// ever added, so that is their number.
type Version struct {
	Major uint64 `json:"major"`
	Minor uint64 `json:"minor"`
	Patch uint64 `json:"patch"`
}

// Token is an entry. Its symbol is the registry's, which cannot change, and its name the token's own word.
type Token struct {
	ChainID  uint64 `json:"chainId"`
	Address  string `json:"address"` // checksummed
	Symbol   string `json:"symbol"`
	Name     string `json:"name"`
	Decimals uint8  `json:"decimals"`
}

// Read lists the tickers of one block, oldest first.
func Read(ctx context.Context, r chain.Reader, file *deployment.File, progress func(done, total uint64)) (*List, error) {
	if !file.HasThrone() {
		return nil, throne.ErrNotDeployed
	}
	var (
		first chain.Batch
		state lens.Context
	)
	chain.Into(&first, &state, lens.At(file.Lens).Context())
	head, err := r.Read(ctx, &first)
	if err != nil {
		return nil, err
	}
	list := &List{Name: "Throne", Timestamp: text.Timestamp(head.Time), Version: Version{Major: 1, Minor: state.TickerCount}}
	for done := uint64(0); done < state.TickerCount && len(list.Tokens) < MaxTokens; {
		rows, err := readPages(ctx, r, lens.At(file.Lens), head.Number, done, state.TickerCount)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			list.add(file.ChainID, row)
		}
		done += uint64(len(rows))
		progress(done, state.TickerCount)
	}
	if len(list.Tokens) == 0 {
		return nil, errors.New("there is no token to list yet, and a list needs one: launch the first")
	}
	list.Surplus = int(state.TickerCount) - len(list.Tokens) - len(list.WithoutDecimals)
	return list, nil
}

// readPages fills one request. Each page has an eth_call to itself, since tokens can use up much gas.
func readPages(ctx context.Context, r chain.Reader, l lens.Contract, block, from, total uint64) (rows []lens.TickerRow, err error) {
	end := min(from+chain.MaxCalls*throne.MaxRows, total)
	b := chain.Batch{Block: block, ChunkSize: 1}
	var pages [chain.MaxCalls][]lens.TickerRow
	for skip := from; skip < end; skip += throne.MaxRows {
		chain.Into(&b, &pages[b.Len()], l.Tickers(amount.New(skip), amount.New(throne.MaxRows), false))
	}
	if _, err := r.Read(ctx, &b); err != nil {
		return nil, err
	}
	if rows = slices.Concat(pages[:]...); uint64(len(rows)) != end-from {
		return nil, errors.New("the lens lists other tickers than it counts: check the deployment with throne doctor")
	}
	return rows, nil
}

func (l *List) add(chainID uint64, row lens.TickerRow) {
	name := row.Info.Symbol
	if own := text.Safe(row.Token.Name, maxName); row.Token.NameOk && own != "" {
		name = own
	}
	switch {
	case !row.Token.DecimalsOk: // a guess would misstate every amount
		l.WithoutDecimals = append(l.WithoutDecimals, row.Info.Symbol)
	case len(l.Tokens) < MaxTokens:
		l.Tokens = append(l.Tokens, Token{chainID, row.Info.Token.Hex(), row.Info.Symbol, name, row.Token.Decimals})
	}
}
