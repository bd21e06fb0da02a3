package reading

import (
	"context"
	"errors"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/census"
	"throne/wasm/throne/directory"
)

// Sorts names the orders of a list.
const Sorts = "newest, market-cap, fees or closing"

var orders = map[string]directory.Order{
	"": directory.Newest, "newest": directory.Newest, "market-cap": directory.MarketCap, "fees": directory.Fees, "closing": directory.ClosingSoonest,
}

// A pager returns the next rows after skip, and how many there are in all.
type pager func(ctx context.Context, skip uint64) (rows []lens.TickerRow, total uint64, err error)

func (s Source) pager(ctx context.Context, r *pinned, q ListQuery) (pager, error) {
	search, err := directory.ParseSearchOn(q.Search, s.Deployment.ChainID)
	order, known := orders[strings.ToLower(strings.TrimSpace(q.Sort))]
	var symbols []string
	switch {
	case err != nil:
	case !known:
		err = errors.New("sort by " + Sorts)
	case q.Challenged && (search != "" || q.Sort != ""):
		err = errors.New("the challenged tickers cannot be searched or sorted: ask for one or the other")
	case q.Challenged:
		symbols, err = s.challenged(ctx, r)
	case search == "" && order == directory.Newest:
		return s.newestPages(r), nil
	case common.IsHexAddress(search):
		symbols, err = s.ofToken(ctx, r, search)
	default:
		symbols, err = directory.New(s.Deployment).Rank(ctx, r, new(census.Census), search, order, s.censusProgress)
	}
	return s.namedPages(r, symbols), err
}

func (s Source) censusProgress(read, total int) {
	if read < total {
		s.progress(uint64(read), uint64(total))
	}
}

func (s Source) challenged(ctx context.Context, r *pinned) (symbols []string, err error) {
	for _, staking := range []bool{true, false} {
		live, err := s.liveChallenges(ctx, r, staking)
		if err != nil {
			return nil, err
		}
		for i := range live {
			symbols = append(symbols, live[i].Symbol)
		}
	}
	return symbols, nil
}

func (s Source) ofToken(ctx context.Context, r chain.Reader, token string) ([]string, error) {
	found, err := directory.New(s.Deployment).Read(ctx, r, directory.Query{Search: token})
	if err != nil || len(found.Rows) == 0 {
		return nil, err
	}
	return []string{found.Rows[0].Info.Symbol}, nil
}

func (s Source) newestPages(r chain.Reader) pager {
	view := lens.At(s.Deployment.Lens)
	return func(ctx context.Context, skip uint64) (rows []lens.TickerRow, total uint64, err error) {
		var batch chain.Batch
		var state lens.Context
		chain.Into(&batch, &state, view.Context())
		chain.Into(&batch, &rows, view.Tickers(amount.New(skip), amount.New(throne.MaxRows), true))
		_, err = r.Read(ctx, &batch)
		return rows, state.TickerCount, err
	}
}

func (s Source) namedPages(r chain.Reader, symbols []string) pager {
	return func(ctx context.Context, skip uint64) (rows []lens.TickerRow, total uint64, err error) {
		total = uint64(len(symbols))
		rest := symbols[min(skip, total):]
		tickers := make([]common.Hash, min(len(rest), throne.MaxRows))
		for i := range tickers {
			tickers[i] = throne.TickerID(rest[i])
		}
		var batch chain.Batch
		chain.Into(&batch, &rows, lens.At(s.Deployment.Lens).TickerRows(tickers))
		_, err = r.Read(ctx, &batch)
		return rows, total, err
	}
}
