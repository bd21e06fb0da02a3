package vault

import (
	"context"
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
}

type mark struct {
	Block  uint64 `json:"block"`
	Totals totals `json:"totals"`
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

	for kind, filter := range v.filters(s) {
		filter.From = h.From
		scan, err := client.ScanLogs(ctx, filter, h.Streams[kind].Cursor, s.Head.Number, budget/(streamCount-kind))
		budget -= scan.Requests
		if err := h.absorb(kind, &scan); err != nil {
			return h, err
		}
		if err != nil {
			return h, err
		}
	}
	return h, nil
}

// absorb takes in all of a scan or, if a log is malformed, none of it.
func (h *History) absorb(kind int, scan *chain.Scan) error {
	marks, ask := h.Streams[kind].Marks, h.Ask
	if scan.Restarted || h.Streams[kind].Cursor == (chain.Cursor{}) {
		if marks = nil; kind == vaultEvents {
			ask = Ask{}
		}
	}
	var merged []mark
	var running totals
	for _, m := range marks {
		merged, running = h.mark(merged, m), m.Totals
	}
	for i := range scan.Logs {
		if err := running.add(kind, &scan.Logs[i], &ask); err != nil {
			return err
		}
		merged = h.mark(merged, mark{scan.Logs[i].Block, running})
	}
	h.Streams[kind], h.Ask = stream{scan.Cursor, merged}, ask
	return nil
}

func (h *History) mark(marks []mark, m mark) []mark {
	if n := len(marks); n > 0 && (marks[n-1].Block-h.From)/h.Span == (m.Block-h.From)/h.Span {
		marks = marks[:n-1]
	}
	return append(marks, m)
}

// Next is the first block that has not been read in full.
func (h *History) Next() uint64 {
	next := h.Streams[0].Cursor.Next
	for i := range h.Streams {
		next = min(next, h.Streams[i].Cursor.Next)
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
		circulating := amount.SubOrZero(s.perkSupply, h.totalsAt(perkRetired, block)[0])
		p.BookValue = share(p.Float, amount.New(1e18), circulating)
		points = append(points, p)
	}
	return points
}

func (h *History) totalsAt(kind int, block uint64) totals {
	for _, m := range slices.Backward(h.Streams[kind].Marks) {
		if m.Block <= block {
			return m.Totals
		}
	}
	return totals{}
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
