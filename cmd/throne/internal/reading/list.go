package reading

import (
	"context"
	"fmt"
	"io"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/status"
)

// ListQuery selects tickers: those that match Search, those that are Challenged, or else all.
type ListQuery struct {
	Search string
	// Sort is one of Sorts, or blank for the first.
	Sort       string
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
	pages, err := s.pager(ctx, r, q)
	if err != nil {
		return nil, err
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
