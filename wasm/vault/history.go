package vault

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/store"
	"throne/wasm/swap"
)

const (
	historyVersion = 1
	// maxSpans bounds the size of a history, however old or busy its vault: spans merge in pairs to fit.
	maxSpans = 64
)

// History is what the logs say of a vault, at the ends of equal spans of blocks. The zero value has read nothing.
type History struct {
	// From is the first block, and Since its time.
	From  uint64 `json:"from"`
	Since uint64 `json:"since"`
	// Span is a power of two, in blocks.
	Span    uint64              `json:"span"`
	Streams [streamCount]stream `json:"streams"`
	// Ask is the latest one found.
	Ask Ask `json:"ask"`
}

// An Ask is where the oracle's API can find a request.
type Ask struct {
	// Number counts from 1, and is zero when no ask has been found.
	Number      uint64      `json:"number"`
	RequestID   common.Hash `json:"requestId"`
	Transaction common.Hash `json:"transaction"`
}

// A stream is one log filter and the running totals that its logs add up to. Each is scanned apart,
// because the public RPC serves a filter of one address over a hundred times as many blocks.
type stream struct {
	Cursor chain.Cursor `json:"cursor"`
	// Marks has the last totals of each span in which the stream had a log.
	Marks []mark `json:"marks"`
	// AskBlock is that of the latest ask.
	AskBlock uint64 `json:"askBlock,omitzero"`
}

type mark struct {
	Block  uint64 `json:"block"`
	Totals totals `json:"totals"`
	// Payouts is the IMD that tenders were paid.
	Payouts uint256.Int `json:"payouts,omitzero"`
}

// A Point is a vault at the end of a block, in the units of a Snapshot.
type Point struct {
	Block                                              uint64
	Float, Pending, Burned, Tendered, BookValue, Price uint256.Int
}

// LoadHistory returns what SaveHistory stored, or an empty history.
func (v *Vault) LoadHistory(storage store.Store) (h History) {
	if store.Load(storage, v.historyKey(), historyVersion, &h) != nil {
		return History{}
	}
	return h
}

// SaveHistory stores a history with its cursors.
func (v *Vault) SaveHistory(storage store.Store, h *History) error {
	return store.Save(storage, v.historyKey(), historyVersion, h)
}

func (v *Vault) historyKey() string { return "vault-history/" + v.Hook.Hex() }

// Extend returns h read on toward the snapshot's block, in at most budget requests, of which it
// needs five to get anywhere. What was read before an error is kept.
func (v *Vault) Extend(ctx context.Context, client *chain.Client, s *Snapshot, h History, budget int) (History, error) {
	return v.Follow(ctx, client, s, h, budget, func(History) {})
}

// Follow is Extend, and hands the history so far to partial each time that more of it is known.
func (v *Vault) Follow(ctx context.Context, client *chain.Client, s *Snapshot, h History, budget int, partial func(History)) (History, error) {
	if h.From != v.DeployBlock || h.Span == 0 {
		h = History{From: v.DeployBlock, Span: 1}
	}
	for s.Head.Number > h.From && (s.Head.Number-h.From)/h.Span >= maxSpans {
		h.Span *= 2
	}
	if h.Since == 0 {
		first, err := client.Header(ctx, max(h.From, 1))
		if err != nil {
			return h, err
		}
		h.Since, budget = first.Time, budget-1
	}

	var unfinished []*chain.Follower
	for kind, filter := range v.filters(s) {
		filter.From = h.From
		unfinished = append(unfinished, &chain.Follower{
			Client: client, Filter: filter, Cursor: &h.Streams[kind].Cursor, To: s.Head.Number,
			Take:   func(page chain.Page) error { return h.take(kind, page.Logs) },
			Reset:  func() { h.rewind(kind, h.From) },
			Rewind: func(from uint64) uint64 { return h.rewind(kind, from) },
			Proof:  h.proof(kind, s),
		})
	}
	var missing error
	for budget > 0 && len(unfinished) > 0 {
		// A point needs every stream, so the one that is furthest behind goes next.
		f := slices.MinFunc(unfinished, func(a, b *chain.Follower) int { return cmp.Compare(a.Cursor.Unread(), b.Cursor.Unread()) })
		known := h.Next()
		used, err := f.Step(ctx, budget)
		if errors.Is(err, chain.ErrMissing) {
			missing = err
		} else if err != nil {
			return h, err
		}
		if budget -= used; f.Done() || err != nil {
			unfinished = slices.DeleteFunc(unfinished, func(other *chain.Follower) bool { return other == f })
		}
		if h.Next() != known {
			partial(h)
		}
	}
	return h, missing
}

// proof returns the check of a stream against the snapshot, or nil if the state has no total for it.
func (h *History) proof(kind int, s *Snapshot) func() bool {
	switch kind {
	case vaultEvents:
		return func() bool {
			t := h.totalsAt(kind, s.Head.Number)
			return t[burned] == s.Burned.Value && t[tendered] == s.Tendered.Value && h.Ask.Number == s.Asks
		}
	case perkRetired:
		return func() bool { return plus(h.totalsAt(kind, s.Head.Number)[0], s.Circulating.Value) == s.Supply.Value }
	}
	return nil
}

// take changes nothing if a log is malformed. It leaves the old marks as they are, for a copy that is on show.
func (h *History) take(kind int, logs []chain.Log) error {
	next, ask := h.Streams[kind], h.Ask
	next.Marks = nil
	var running mark
	for _, m := range h.Streams[kind].Marks {
		next.Marks, running = h.mark(next.Marks, m), m
	}
	for i := range logs {
		asks := ask.Number
		if err := running.add(kind, &logs[i], &ask); err != nil {
			return err
		}
		if next.Marks = h.mark(next.Marks, running); ask.Number != asks {
			next.AskBlock = logs[i].Block
		}
	}
	h.Streams[kind], h.Ask = next, ask
	return nil
}

// rewind drops a stream's marks from the span of a block on, and returns that span's first block.
func (h *History) rewind(kind int, from uint64) uint64 {
	s := &h.Streams[kind]
	from -= (from - h.From) % h.Span
	if kind == vaultEvents && from <= max(s.AskBlock, h.From) { // the ask before it was not kept
		from, h.Ask, s.AskBlock = h.From, Ask{}, 0
	}
	s.Marks = slices.DeleteFunc(slices.Clone(s.Marks), func(m mark) bool { return m.Block >= from || from == h.From })
	return from
}

func (h *History) mark(marks []mark, m mark) []mark {
	if n := len(marks); n > 0 && (marks[n-1].Block-h.From)/h.Span == (m.Block-h.From)/h.Span {
		marks = marks[:n-1]
	}
	return append(marks, m)
}

// Next is the first block that has not been read in full.
func (h *History) Next() uint64 {
	next := h.Streams[0].Cursor.Unread()
	for i := range h.Streams {
		next = min(next, h.Streams[i].Cursor.Unread())
	}
	return max(next, h.From)
}

// Points returns the vault at the end of each span that has been read in full. Pending fees leave
// out claims that a stranger pushed to the vault, and the price is zero before the first swap.
func (h *History) Points(s *Snapshot) (points []Point) {
	for n := uint64(1); h.Span > 0 && n <= maxSpans && h.From+n*h.Span <= h.Next(); n++ {
		block := h.From + n*h.Span - 1
		events := h.totalsAt(vaultEvents, block)
		spent := amount.SubOrZero(events[committed], events[deferredBurn])
		p := Point{
			Block:    block,
			Float:    amount.SubOrZero(h.totalsAt(imdReceived, block)[0], spent),
			Pending:  events[pending],
			Burned:   events[burned],
			Tendered: events[tendered],
			Price:    s.priceAt(s.withinLiquidity(h.totalsAt(swaps, block)[0])),
		}
		circulating := amount.SubOrZero(s.Supply.Value, h.totalsAt(perkRetired, block)[0])
		p.BookValue = share(p.Float, amount.New(1e18), circulating)
		points = append(points, p)
	}
	return points
}

func (h *History) totalsAt(kind int, block uint64) totals { return h.markAt(kind, block).Totals }

func (h *History) markAt(kind int, block uint64) mark {
	for _, m := range slices.Backward(h.Streams[kind].Marks) {
		if m.Block <= block {
			return m
		}
	}
	return mark{}
}

// withinLiquidity clamps a past price to the pool's outermost ticks: beyond them anyone can move it for nothing.
func (s *Snapshot) withinLiquidity(sqrtPrice uint256.Int) uint256.Int {
	ticks := s.Market.Pool.Ticks
	if len(ticks) == 0 || sqrtPrice.IsZero() {
		return sqrtPrice
	}
	return amount.Min(amount.Max(sqrtPrice, swap.SqrtPriceAt(ticks[0].Index)), swap.SqrtPriceAt(ticks[len(ticks)-1].Index))
}

// Point returns the snapshot as the latest point of a history.
func (s *Snapshot) Point() Point {
	return Point{s.Head.Number, s.Float.Value, s.Pending.Value, s.Burned.Value, s.Tendered.Value, s.BookValue.Value, s.Price()}
}
