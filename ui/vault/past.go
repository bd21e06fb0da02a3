package vault

import (
	"context"

	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/wasm/store"
	"throne/wasm/vault"
)

// historyBudget is the most requests that one round of reading logs may take.
const historyBudget = 64

// past is what the page knows beyond its snapshot: the logs and the oracle's latest answer. Both
// are read once the first live snapshot is on show, again after a new ask or tender, and otherwise on request.
type past struct {
	app     *kit.App
	vault   vault.Vault
	live    *kit.Live[vault.Snapshot]
	storage store.Store

	history vault.History
	points  []vault.Point
	// target, asks and tendered are from the snapshot that the latest round read toward. target is zero before the first.
	target, asks uint64
	tendered     uint256.Int
	reading      kit.Task

	answered vault.Ask // the ask that the answer is about
	answer   vault.Answer
	fetching kit.Task
}

func (p *past) open(app *kit.App, v vault.Vault, live *kit.Live[vault.Snapshot]) {
	*p = past{app: app, vault: v, live: live, storage: app.Cache()}
	p.history = v.LoadHistory(p.storage)
}

func (p *past) follow() {
	if !p.live.Loaded {
		return
	}
	if p.points == nil {
		p.points = p.history.Points(&p.live.Value)
	}
	if p.target == 0 || p.asks != p.live.Value.Asks || p.tendered != p.live.Value.Tendered.Value {
		p.read()
	}
	if p.knowsLatestAsk() && p.answered != p.history.Ask {
		p.fetchAnswer()
	}
}

func (p *past) canRead() bool { return !p.reading.Running() && !p.live.Stale() }

// complete reports whether the logs have been read up to a snapshot of this visit.
func (p *past) complete() bool { return p.target != 0 && p.history.Next() > p.target }

func (p *past) knowsLatestAsk() bool {
	return p.live.Value.Asks > 0 && p.history.Ask.Number == p.live.Value.Asks
}

func (p *past) read() {
	if !p.canRead() {
		return
	}
	snapshot, known := p.live.Value, p.history
	p.target, p.asks, p.tendered = snapshot.Head.Number, snapshot.Asks, snapshot.Tendered.Value
	p.reading.Start(p.app, func(ctx context.Context) (func(), error) {
		keep := func(history vault.History) {
			_ = p.vault.SaveHistory(p.storage, &history) // without storage the next visit only reads more
			p.app.Deliver(ctx, func() { p.history, p.points = history, nil })
		}
		history, err := p.vault.Follow(ctx, p.app.Chain, &snapshot, known, historyBudget, keep)
		keep(history)
		return nil, err
	})
}

func (p *past) fetchAnswer() {
	ask := p.history.Ask
	p.answered = ask
	p.fetching.Start(p.app, func(ctx context.Context) (func(), error) {
		answer, err := p.vault.FetchAnswer(ctx, p.app.Host, ask)
		p.app.Deliver(ctx, func() { p.answer = answer }) // its link works even if the fetch did not
		return nil, err
	})
}
