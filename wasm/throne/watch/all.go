package watch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/bind/registry"
)

const (
	// reorgSpan is for how many seconds a finalized challenge is still held against the chain. Ethereum's finality
	// takes about a third of that.
	reorgSpan = 3600
	// changesPerSave bounds what a crash repeats. Saving after each would make a busy poll quadratic.
	changesPerSave = 200
	maxFailures    = 3
)

// PollAll is Poll for every ticker, those registered later too. It follows challenges by their ids, which count up
// across all tickers, so a ticker without one costs nothing.
func (w *Watcher) PollAll(ctx context.Context) error { return (&poll{Watcher: w}).runAll(ctx) }

// CatchUpAll is CatchUp for every ticker.
func (w *Watcher) CatchUpAll(ctx context.Context) error {
	return w.patiently(func(p *poll) error { return p.runAll(ctx) })
}

func (p *poll) runAll(ctx context.Context) error {
	latest, count, err := p.survey(ctx)
	if err != nil {
		return err
	}
	p.savesLater = true
	var failures []error
	for _, symbol := range slices.Sorted(maps.Keys(latest)) {
		t := ticker{poll: p, symbol: symbol, progress: p.State.Tickers[symbol]}
		if err := t.report(ctx, latest[symbol]); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", symbol, err))
		}
	}
	if seen := p.State.Seen; len(failures) == 0 && (seen == nil || *seen != count) {
		p.State.Seen = &count
		p.unsaved++
	}
	if len(failures) > maxFailures {
		failures = append(failures[:maxFailures], fmt.Errorf("and %d more", len(failures)-maxFailures))
	}
	if p.unsaved > 0 {
		failures = append(failures, p.Save(p.State))
	}
	return p.failure(failures)
}

// survey returns the latest challenge of each ticker that may have news, and how many challenges there are.
func (p *poll) survey(ctx context.Context) (latest map[string]*lens.ChallengeInfo, count uint64, err error) {
	followed, contract := p.followed(), registry.At(p.Deployment.Registry)
	var batch chain.Batch
	total, firstLive := amount.New(0), amount.New(0)
	chain.Into(&batch, &total, contract.ChallengeCount())
	if p.State.Seen == nil {
		chain.Into(&batch, &firstLive, contract.NextLiveChallenge(amount.New(0)))
	}
	known := p.addChallenges(&batch, slices.Sorted(maps.Values(followed)))
	if p.head, err = p.Chain.Read(ctx, &batch); err != nil {
		return nil, 0, err
	}
	p.now, count = max(p.head.Time, p.Chain.Clock().Now()), total.Uint64()

	after := count
	if p.State.Seen != nil {
		after = *p.State.Seen
	} else if !firstLive.IsZero() {
		after = firstLive.Uint64() - 1
	}
	opened, err := p.readOpened(ctx, after, count)
	if err != nil {
		return nil, 0, err
	}

	latest = map[string]*lens.ChallengeInfo{}
	for _, info := range slices.Concat(known, opened) {
		c := lens.ChallengeInfo(info)
		if c.Status == 0 {
			continue
		}
		if p.State.Tickers[c.Symbol] == nil {
			p.State.Tickers[c.Symbol] = &Progress{Through: c.PreviousID}
		}
		if other := latest[c.Symbol]; other == nil || other.ID < c.ID {
			latest[c.Symbol] = &c
		}
	}
	return latest, count, p.readDisplaced(ctx, followed, latest)
}

// followed gives, by ticker, the challenge that is unfinished or whose end a reorg could still undo.
func (p *poll) followed() map[string]uint64 {
	now := p.Chain.Clock().Now() // zero until the first read
	for _, progress := range p.State.Tickers {
		now = max(now, progress.Last.BlockTime)
	}
	ids := map[string]uint64{}
	for symbol, progress := range p.State.Tickers {
		if told := progress.lastWord(); told.Challenge > progress.Through || told.Challenge != 0 && told.BlockTime+reorgSpan > now {
			ids[symbol] = told.Challenge
		}
	}
	return ids
}

func (p *poll) addChallenges(batch *chain.Batch, ids []uint64) []registry.ChallengeInfo {
	infos := make([]registry.ChallengeInfo, len(ids))
	for i, id := range ids {
		chain.Into(batch, &infos[i], registry.At(p.Deployment.Registry).ChallengeInfo(amount.New(id)))
	}
	return infos
}

// readOpened reads the challenges after one id, up to another. A first poll starts with those that are live.
func (p *poll) readOpened(ctx context.Context, after, last uint64) (opened []registry.ChallengeInfo, err error) {
	const perRead = 2000 // a false count fails at the first id that does not exist, and not for want of memory
	for ; after < last; after += perRead {
		ids := make([]uint64, min(last-after, perRead))
		for i := range ids {
			ids[i] = after + 1 + uint64(i)
		}
		batch := chain.Batch{Block: p.head.Number}
		infos := p.addChallenges(&batch, ids)
		if _, err := p.Chain.Read(ctx, &batch); err != nil {
			return nil, err
		}
		for _, c := range infos {
			if c.Status == 0 {
				return nil, errors.New("the RPC counts more challenges than it has: try again or use another RPC")
			}
			if p.State.Seen != nil || c.Status == throne.StatusLive {
				opened = append(opened, c)
			}
		}
	}
	return opened, nil
}

// readDisplaced asks by name for each ticker whose challenge a reorg has removed, or whose id it has given to another.
func (p *poll) readDisplaced(ctx context.Context, followed map[string]uint64, latest map[string]*lens.ChallengeInfo) error {
	batch, rows := chain.Batch{Block: p.head.Number, ChunkSize: 50}, map[string]*[]lens.TickerRow{}
	for symbol := range followed {
		if latest[symbol] == nil {
			rows[symbol] = new([]lens.TickerRow)
			chain.Into(&batch, rows[symbol], lens.At(p.Deployment.Lens).TickerRows([]common.Hash{throne.TickerID(symbol)}))
		}
	}
	if len(rows) == 0 {
		return nil
	}
	if _, err := p.Chain.Read(ctx, &batch); err != nil {
		return err
	}
	for symbol, row := range rows {
		if len(*row) != 1 {
			return &UnknownError{symbol}
		}
		latest[symbol] = &(*row)[0].LatestChallenge
	}
	return nil
}
