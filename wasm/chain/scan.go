package chain

import (
	"cmp"
	"context"
	"errors"
	"sort"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
)

const (
	cursorVersion = 1
	widestSpan    = 10_000_000 // the public RPC's limit
	// growAfter is how many ranges in a row must succeed before a halved span is doubled again.
	growAfter = 3
)

// Cursor is where a scan stopped. Store it as JSON beside what was made of the logs. The zero value starts a scan.
type Cursor struct {
	Version int         `json:"version"`
	Filter  common.Hash `json:"filter"` // of the chain and filter that it belongs to
	Next    uint64      `json:"next"`   // every block before this one has been scanned
	Parent  common.Hash `json:"parent"` // of block Next-1, to notice a reorg
	Span    uint64      `json:"span"`   // the width of the next query
}

// Scan is the outcome of ScanLogs.
type Scan struct {
	Logs   []Log // in chain order
	Cursor Cursor
	// Complete is false while the blocks from Cursor.Next on remain unread.
	Complete bool
	// Restarted means that the cursor did not fit this chain or filter, or a reorg undid its block.
	// Logs then start at Filter.From, and whatever was kept from earlier scans must be dropped.
	Restarted bool
	Requests  int
}

// ScanLogs reads the logs from the cursor up to block to, in at most budget requests, retries
// included. The cursor passes only ranges that were read whole, so the Scan is good even with an error.
func (c *Client) ScanLogs(ctx context.Context, filter Filter, cursor Cursor, to uint64, budget int) (Scan, error) {
	s := scanner{client: c, filter: filter, budget: budget, ceiling: widestSpan, Scan: Scan{Cursor: cursor}}
	if !s.fits(cursor, to) {
		s.restart()
		s.Restarted = cursor != Cursor{}
	}
	s.Cursor.Span = min(cmp.Or(s.Cursor.Span, widestSpan), widestSpan)
	s.Complete = filter.From > to
	for !s.Complete && s.Requests < budget {
		if err := s.step(ctx, to); err != nil {
			return s.Scan, err
		}
	}
	return s.Scan, nil
}

type scanner struct {
	Scan
	client  *Client
	filter  Filter
	budget  int
	ceiling uint64 // the widest span that the node has not ruled out
	streak  int
}

func (s *scanner) id() common.Hash {
	return abi.Keccak([]byte(strconv.FormatUint(s.client.config.ChainID, 10) + s.filter.json(s.filter.From, 0)))
}

func (s *scanner) fits(cursor Cursor, to uint64) bool {
	if cursor.Version != cursorVersion || cursor.Filter != s.id() {
		return false
	}
	if cursor.Parent == (common.Hash{}) {
		return cursor.Next == s.filter.From
	}
	return cursor.Next > s.filter.From && cursor.Next <= to+1
}

func (s *scanner) restart() {
	s.Cursor = Cursor{Version: cursorVersion, Filter: s.id(), Next: s.filter.From, Span: s.ceiling}
	s.Logs, s.Restarted = nil, true
}

// window is one range of a scan, with the headers that tie it to the range before and after.
type window struct {
	from, to     uint64
	logs         []Log
	parent, last headerJSON
}

var errBudget = errors.New("out of requests")

func (s *scanner) step(ctx context.Context, to uint64) error {
	var w window
	var lastErr error
	err := s.client.retry(ctx, func(e *endpoint) error {
		if s.Requests == s.budget {
			return errBudget
		}
		s.Requests++
		w = window{from: s.Cursor.Next, to: min(to, s.Cursor.Next+s.Cursor.Span-1)}
		lastErr = s.fetch(ctx, e, &w)
		return lastErr
	})
	if errors.Is(err, errBudget) {
		return lastErr
	}
	if failed, ok := errors.AsType[*Error](err); ok && (failed.Kind == TooWide || failed.Kind == TooLarge) && w.to > w.from {
		s.narrow(w.to-w.from+1, failed.Detail)
		return nil
	}
	switch {
	case err != nil:
		return err
	case w.parent.Hash != s.Cursor.Parent:
		s.restart()
		return nil
	}
	s.Logs = append(s.Logs, w.logs...)
	s.Cursor.Next, s.Cursor.Parent, s.Complete = w.to+1, w.last.Hash, w.to == to
	if s.streak++; s.streak >= growAfter || s.Complete {
		s.Cursor.Span, s.streak = min(2*s.Cursor.Span, s.ceiling), 0
	}
	return nil
}

func (s *scanner) fetch(ctx context.Context, e *endpoint, w *window) error {
	calls := []*rpcCall{headerCall(&w.last, quantity(w.to))}
	if s.Cursor.Parent != (common.Hash{}) {
		calls = append(calls, headerCall(&w.parent, quantity(w.from-1)))
	}
	if w.from <= w.to { // otherwise there is nothing new, and only the cursor's block to check
		calls = append(calls, newCall(&w.logs, "eth_getLogs", s.filter.json(w.from, w.to)))
	}
	head, err := s.client.checked(ctx, e, calls...)
	if err == nil && head < w.to { // some nodes cut such a range short without a word
		return behind(head, w.to)
	}
	if err := cmp.Or(err, firstError(calls)); err != nil {
		return err
	}
	if w.last.Hash == (common.Hash{}) {
		return failure(Malformed, "a block without a hash")
	}
	for i := range w.logs {
		if log := &w.logs[i]; log.Block < w.from || log.Block > w.to || !s.filter.matches(log) {
			return failure(Malformed, "a log that was not asked for")
		}
	}
	sort.Slice(w.logs, func(i, j int) bool {
		a, b := &w.logs[i], &w.logs[j]
		return a.Block < b.Block || a.Block == b.Block && a.Index < b.Index
	})
	return nil
}

// narrow takes the limit that the node states, or halves the span if that is no smaller: some state it wrongly.
func (s *scanner) narrow(refused uint64, message string) {
	s.Cursor.Span, s.streak = refused/2, 0
	if limit := statedLimit(message); limit > 0 && limit < refused {
		s.Cursor.Span, s.ceiling = limit, limit
	}
}

// statedLimit finds the number of blocks that an error message allows, or zero.
func statedLimit(message string) uint64 {
	const markers = "but only |up to a |limited to a |exceeds maximum |(max |range: |at most |ranges over |range over |blocks is "
	message = strings.ReplaceAll(strings.ToLower(message), ",", "")
	for marker := range strings.SplitSeq(markers, "|") {
		if _, rest, ok := strings.Cut(message, marker); ok {
			unit := strings.TrimLeft(rest, "0123456789")
			limit, _ := strconv.ParseUint(rest[:len(rest)-len(unit)], 10, 32)
			if strings.HasPrefix(unit, "k") {
				limit *= 1000
			}
			return limit
		}
	}
	return 0
}
