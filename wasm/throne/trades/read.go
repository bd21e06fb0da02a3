package trades

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/swap/bind/poolmanager"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/hook"
)

const (
	// blocksPerSecond is the fastest that Robinhood Chain makes blocks. It only guides how many to ask for.
	blocksPerSecond = 10
	// firstSpan is under three hours, so that even a busy pool soon has something to show.
	firstSpan = 100_000
	// pageTrades is how many trades a request aims at. Their logs take about 3 MB, of the 8 that a reply may have.
	pageTrades = 2000
)

// A Reading says how far to read a ticker's pool.
type Reading struct {
	Client *chain.Client
	File   *deployment.File
	// Ticker is the snapshot to read up to.
	Ticker *throne.Ticker
	// Reading goes back until it has all of Period and as many trades as Listed.
	Period Period
	Listed int
	// Budget is the most requests for logs.
	Budget int
	// Progress, which may be nil, is called after each of them.
	Progress func()
}

// Extend reads the blocks that are new, and then older ones, newest first. What was read before an error is kept.
func (s *Series) Extend(ctx context.Context, r *Reading) error {
	head := r.Ticker.Head
	// A busy pool that was left for days has its latest trades sooner from a fresh start.
	if s.Through == 0 || s.Through+day < head.Time && s.Cursor.Next+3*s.Pageful < head.Number {
		s.restart(r.Ticker)
		s.Cursor = chain.Cursor{Misses: s.Cursor.Misses}
	}
	f := s.follower(ctx, r)
	if s.Through != 0 {
		f.Since = f.To
	}
	for budget := r.Budget; budget > 0; {
		if f.Width = s.Pageful; f.Since == 0 {
			f.Width = s.reach(r)
		}
		used, err := f.Step(ctx, budget)
		if budget -= used; err != nil {
			return err
		}
		if r.Progress != nil {
			r.Progress()
		}
		if (f.Done() || f.Since == 0) && s.Has(r.Ticker, r.Period, r.Listed) {
			s.Cursor.Misses = 0
			break
		}
		if f.Done() {
			if f.Since == 0 {
				break
			}
			f = s.follower(ctx, r)
		}
	}
	return nil
}

// Has reports whether there is no need to read further back for a period's chart and so many trades.
func (s *Series) Has(t *throne.Ticker, period Period, listed int) bool {
	tier, start := s.frame(t, period)
	opened := len(tier.Candles) > 0 && tier.Candles[0].Time < start
	return s.Whole || len(s.Latest) >= listed && (period == noPeriod || period != All && opened)
}

func (s *Series) restart(t *throne.Ticker) {
	cursor := s.Cursor
	*s = New(t)
	s.Cursor = cursor
}

func (s *Series) follower(ctx context.Context, r *Reading) *chain.Follower {
	t := r.Ticker
	f := &chain.Follower{
		Client: r.Client, Cursor: &s.Cursor, To: t.Head.Number, NewestFirst: true, Timed: true,
		Filter: chain.Filter{Address: r.File.PoolManager, Topics: [][]common.Hash{{poolmanager.SwapTopic}, {t.Pool.ID}}},
		Beside: &chain.Filter{Address: r.File.Hook, Topics: [][]common.Hash{{hook.CrownAccruedTopic}, {t.Info.Ticker}}},
		Take:   func(page chain.Page) error { return s.take(ctx, r, &page) },
	}
	f.Reset = func() {
		s.restart(t)
		f.Since, f.Width = 0, firstSpan
	}
	return f
}

// reach is how many older blocks to ask for: a pageful, unless fewer should hold all that is wanted.
func (s *Series) reach(r *Reading) uint64 {
	wanted := registered(r.Ticker)
	if _, start := s.frame(r.Ticker, r.Period); r.Period != All && start < s.Since && len(s.Latest) >= r.Listed {
		wanted = start
	}
	if s.Through == 0 {
		return firstSpan
	}
	// The opening price is that of a trade before the start, so go a little further.
	blocks := (s.Since - min(wanted, s.Since)) * blocksPerSecond
	return min(s.Pageful, blocks+firstSpan/2)
}

func (s *Series) take(ctx context.Context, r *Reading, page *chain.Page) error {
	if page.Older && s.Cursor.First > page.From {
		return nil // it is empty, which a second reply has yet to confirm
	}
	t := r.Ticker
	found, err := join(page.Logs, page.Beside, &t.Pool.Locked)
	if err != nil {
		return err
	}
	next, continues := *s, false
	if page.Older {
		next.Oldest, continues = found.cross(s.Oldest, true)
		noFeeLeft := next.Oldest == totals{}
		next.Since = page.FromTime
		next.Whole = page.From == 0 || page.FromTime < registered(t) || registered(t) == 0 && t.Pool.CutBps > 0 && noFeeLeft
		continues = continues && (!next.Whole || noFeeLeft)
	} else {
		next.Newest, continues = found.cross(s.Newest, false)
	}
	if next.Through = max(s.Through, page.ToTime); page.To == t.Head.Number {
		next.Price, continues = t.Pool.SqrtPriceX96, continues && next.Newest == totalsOf(&t.TickerPage)
	}
	if !continues {
		return chain.ErrMissing
	}

	listed := r.Listed
	if page.Older {
		listed = max(listed-len(s.Latest), 0)
	}
	estimated, err := date(ctx, r.Client, page, found.fills, listed)
	if err != nil {
		return err
	}
	next.Estimated = s.Estimated || estimated
	next.add(found.fills, page.Older, r.Listed, t.Head.Time)
	// The few blocks of a refresh say little about the pool's pace.
	if blocks, swaps := page.To-page.From+1, uint64(len(page.Logs)); page.Older || swaps >= pageTrades/10 {
		next.Pageful = max(min(blocks*pageTrades/max(swaps, 1), 16*max(blocks, firstSpan)), 1)
	}
	*s = next
	return nil
}
