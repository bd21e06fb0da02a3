package market

import (
	"context"

	"throne/ui/kit"
	"throne/wasm/throne"
	"throne/wasm/throne/trades"
)

const (
	// listed is how many of the latest trades are kept.
	listed = 20
	// logBudget is the most requests for logs that a visit, a new trade or a tap makes.
	logBudget = 12
	// retryAfter is how many seconds a failed read is left alone, unless the visitor asks.
	retryAfter = 60
)

// Live is the snapshot of a ticker's page.
type Live = kit.Live[*throne.Ticker]

// history is the one reading of a pool's logs that the market's components share.
type history struct {
	app  *kit.App
	live *Live

	series  trades.Series
	charts  map[trades.Period]*trades.Chart
	reading kit.Task

	seen   *throne.Ticker // the snapshot that charts end at
	readTo *throne.Ticker // that of the latest read, nil before the first
	behind bool           // a later snapshot shows a trade
}

// historyOf returns the page's history, and keeps it in step with the snapshot. A snapshot that shows no new trade costs no request.
func historyOf(app *kit.App, live *Live) *history {
	h, t := kit.Kept[history](app), live.Value
	if h.live != live {
		h.reading.Stop()
		*h = history{app: app, live: live, series: trades.Load(app.Cache(), t)}
	}
	if h.seen != t {
		h.seen = t
		h.show(&h.series)
	}
	switch {
	case live.Stale() || !t.Pool.Exists || h.reading.Running() || h.readTo == t:
	case h.readTo == nil, h.reading.Err == nil && h.behind, h.reading.Err != nil && t.Head.Time >= h.readTo.Head.Time+retryAfter:
		h.read(trades.Day)
	}
	return h
}

func (h *history) show(series *trades.Series) {
	h.series, h.charts = *series, map[trades.Period]*trades.Chart{}
	h.behind = !h.series.Confirm(h.seen)
}

func (h *history) chart(period trades.Period) *trades.Chart {
	if h.charts[period] == nil {
		h.charts[period] = new(h.series.Chart(h.seen, period))
	}
	return h.charts[period]
}

// want reads further back if a period needs it.
func (h *history) want(period trades.Period) {
	if !h.series.Has(h.seen, period, listed) {
		h.read(max(period, trades.Day))
	}
}

func (h *history) read(period trades.Period) {
	if h.live.Stale() {
		return // a cursor that is ahead of an old snapshot would pass for a reorg
	}
	app, t, series, cache := h.app, h.seen, h.series, h.app.Cache()
	h.readTo = t
	h.reading.Start(app, func(ctx context.Context) (func(), error) {
		deliver := func() {
			soFar := series
			_ = trades.Save(cache, t, &soFar) // only spares requests next time
			app.Deliver(ctx, func() { h.show(&soFar) })
		}
		err := series.Extend(ctx, &trades.Reading{
			Client: app.Chain, File: &app.Deployment, Ticker: t, Period: period, Listed: listed, Budget: logBudget, Progress: deliver,
		})
		if ctx.Err() == nil {
			deliver()
		}
		return nil, err
	})
}

// pending reports whether what is missing may yet arrive unasked.
func (h *history) pending() bool {
	return h.reading.Running() || h.readTo == nil && h.live.Err == nil
}

// failure is why logs could not be read, as a sentence, or "".
func (h *history) failure() string {
	if h.reading.Err == nil && h.live.Stale() {
		return "The chain cannot be read just now."
	}
	return kit.Sentence(h.reading.Err)
}
