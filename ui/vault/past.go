package vault

import (
	"context"

	"throne/ui/kit"
	"throne/wasm/store"
	"throne/wasm/vault"
)

// historyBudget is the most requests that one round of reading logs may take.
const historyBudget = 32

// past is what the page knows beyond its snapshot: the logs and the oracle's latest answer. Both
// are read once the first live snapshot is on show, again after a new ask, and otherwise on request.
type past struct {
	app     *kit.App
	vault   vault.Vault
	live    *kit.Live[vault.Snapshot]
	storage store.Store

	history vault.History
	points  []vault.Point
	// target and asks are from the snapshot that the latest round read toward. target is zero before the first.
	target, asks uint64
	reading      bool
	err          error

	answered  vault.Ask // the ask that the next three are about
	answer    vault.Answer
	answerErr error
	fetching  bool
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
	if p.target == 0 || p.asks != p.live.Value.Asks {
		p.read()
	}
	if p.knowsLatestAsk() && p.answered != p.history.Ask {
		p.fetchAnswer()
	}
}

func (p *past) canRead() bool { return !p.reading && !p.live.Stale() }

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
	p.reading, p.target, p.asks = true, snapshot.Head.Number, snapshot.Asks
	p.app.Go(func(ctx context.Context) {
		history, err := p.vault.Extend(ctx, p.app.Chain, &snapshot, known, historyBudget)
		_ = p.vault.SaveHistory(p.storage, &history) // without storage the next visit only reads more
		p.app.Update(func() { p.history, p.points, p.err, p.reading = history, nil, err, false })
	})
}

func (p *past) fetchAnswer() {
	if p.fetching {
		return
	}
	ask := p.history.Ask
	p.fetching, p.answered = true, ask
	p.app.Go(func(ctx context.Context) {
		answer, err := p.vault.FetchAnswer(ctx, p.app.Host, ask)
		p.app.Update(func() { p.answer, p.answerErr, p.fetching = answer, err, false })
	})
}
