package reading

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/census"
	"throne/wasm/throne/directory"
	"throne/wasm/throne/status"
)

const rowsPerCall = 50 // the lens's limit

// ListQuery selects tickers: those that match Search, those that are Challenged, or else all, newest first.
type ListQuery struct {
	Search     string
	Challenged bool
	// Limit is the most that are returned, after Skip are left out. Zero is no limit.
	Skip, Limit uint64
}

// List is a page of tickers.
type List struct {
	At
	Total   uint64   `json:"total"` // on all pages
	Skip    uint64   `json:"skip"`
	Tickers []Listed `json:"tickers"`
}

// Listed is a ticker in brief.
type Listed struct {
	Symbol      string       `json:"symbol"`
	Name        string       `json:"name"` // the token's own word
	Token       Currency     `json:"token"`
	Holder      string       `json:"holder"`
	HasPool     bool         `json:"hasPool"`
	Launched    bool         `json:"launched"`
	Accrued     status.Pair  `json:"accrued"`
	ReignCount  uint64       `json:"reignCount"`
	Phase       throne.Stage `json:"phase"`
	PhaseEndsAt uint64       `json:"phaseEndsAt,omitempty"`
	Challenge   *Challenge   `json:"challenge"` // the live one
}

// List reads a page of tickers, all at one block.
func (s Source) List(ctx context.Context, q ListQuery) (*List, error) {
	r, err := s.pin()
	if err != nil {
		return nil, err
	}
	search, err := directory.ParseSearchOn(q.Search, s.Deployment.ChainID)
	if err != nil {
		return nil, err
	}
	pages := s.newestPages(r)
	switch {
	case search != "" && q.Challenged:
		return nil, errors.New("a search cannot be limited to challenged tickers: give one or the other")
	case search != "":
		pages = s.searchPages(r, search)
	case q.Challenged:
		pages = s.challengedPages(r)
	}

	list := &List{Skip: q.Skip, Tickers: []Listed{}}
	for wanted := uint64(1); uint64(len(list.Tickers)) < wanted; {
		done := uint64(len(list.Tickers))
		if done > 0 {
			s.progress(done, wanted)
		}
		rows, total, err := pages(ctx, q.Skip+done)
		if err != nil {
			return nil, err
		}
		if list.Total, wanted = total, total-min(total, q.Skip); q.Limit != 0 {
			wanted = min(wanted, q.Limit)
		}
		if len(rows) == 0 {
			break
		}
		for i := 0; i < len(rows) && uint64(len(list.Tickers)) < wanted; i++ {
			listed, err := listedOf(&rows[i], r.head.Time)
			if err != nil {
				return nil, err
			}
			list.Tickers = append(list.Tickers, listed)
		}
	}
	list.At = at(r.head)
	return list, nil
}

// A pager returns the next rows after skip, and how many there are in all.
type pager func(ctx context.Context, skip uint64) (rows []lens.TickerRow, total uint64, err error)

func (s Source) newestPages(r chain.Reader) pager {
	view := lens.At(s.Deployment.Lens)
	return func(ctx context.Context, skip uint64) (rows []lens.TickerRow, total uint64, err error) {
		var batch chain.Batch
		var state lens.Context
		chain.Into(&batch, &state, view.Context())
		chain.Into(&batch, &rows, view.Tickers(amount.New(skip), amount.New(rowsPerCall), true))
		_, err = r.Read(ctx, &batch)
		return rows, state.TickerCount, err
	}
}

func (s Source) searchPages(r chain.Reader, search string) pager {
	index := directory.New(s.Deployment)
	var matches []string
	read := func(ctx context.Context, q directory.Query) (_ *directory.Listing, err error) {
		if common.IsHexAddress(search) {
			return index.Read(ctx, r, q)
		}
		if matches == nil {
			if matches, err = index.Rank(ctx, r, &census.Census{}, search, directory.Newest, nil); err != nil {
				return nil, err
			}
		}
		return index.ReadRanked(ctx, r, q, matches)
	}
	return func(ctx context.Context, skip uint64) ([]lens.TickerRow, uint64, error) {
		const lastPage = 1 << 32 // keeps the offset inside an int
		found, err := read(ctx, directory.Query{Search: search, Page: int(min(skip/directory.PageSize, lastPage))})
		if err != nil {
			return nil, 0, err
		}
		return found.Rows[min(int(skip%directory.PageSize), len(found.Rows)):], uint64(found.Total), nil
	}
}

func (s Source) challengedPages(r *pinned) pager {
	var tickers []common.Hash
	return func(ctx context.Context, skip uint64) (rows []lens.TickerRow, total uint64, err error) {
		if tickers == nil {
			for _, staking := range []bool{true, false} {
				live, err := s.liveChallenges(ctx, r, staking)
				if err != nil {
					return nil, 0, err
				}
				for i := range live {
					tickers = append(tickers, live[i].Ticker)
				}
			}
		}
		total = uint64(len(tickers))
		rest := tickers[min(skip, total):]
		var batch chain.Batch
		chain.Into(&batch, &rows, lens.At(s.Deployment.Lens).TickerRows(rest[:min(len(rest), rowsPerCall)]))
		_, err = r.Read(ctx, &batch)
		return rows, total, err
	}
}

func listedOf(r *lens.TickerRow, now uint64) (listed Listed, err error) {
	phase := throne.PhaseOf(&r.Info, &r.LatestChallenge, now)
	listed = Listed{
		Symbol: r.Info.Symbol, Name: r.Token.Name, Token: currencyOf(throne.AssetOf(&r.Info, &r.Token)), Holder: r.Info.Holder.Hex(),
		HasPool: r.HasPool, Launched: r.Launched, Accrued: status.Pair{ETH: amount.JSON(r.AccruedEth), Token: amount.JSON(r.AccruedToken)},
		ReignCount: r.Info.ReignCount, Phase: phase.Stage, PhaseEndsAt: phase.Until,
	}
	if phase.Contested() {
		listed.Challenge, err = challengeOf(&r.LatestChallenge)
	}
	return listed, err
}

// safeName fits a token's own name in a cell.
func safeName(name string) string { return text.Safe(name, 28) }

func (l *List) Write(w io.Writer) {
	unvetted := false
	if len(l.Tickers) > 0 {
		row(w, "TICKER", "NAME", "FEES GO TO", "ETH FEES", "NOW")
	}
	for _, t := range l.Tickers {
		symbol := "$" + t.Symbol
		if !t.Launched {
			symbol, unvetted = symbol+"*", true
		}
		row(w, symbol, safeName(t.Name), t.Holder, ether.short(t.Accrued.ETH), phaseInWords(t.Phase, t.PhaseEndsAt, l.Time))
	}
	if unvetted {
		fmt.Fprintln(w, "\n*", throne.Unvetted)
	}
	switch next := l.Skip + uint64(len(l.Tickers)); {
	case l.Total == 0:
		fmt.Fprintln(w, "No ticker was found.")
	case len(l.Tickers) == 0:
		fmt.Fprintf(w, "The list ends after %s: skip fewer.\n", text.Count(int(l.Total), "ticker"))
	case next < l.Total:
		fmt.Fprintf(w, "\n%d to %d of %d. For more, pass --skip %d or --limit 0.\n", l.Skip+1, next, l.Total, next)
	}
	l.write(w)
}
