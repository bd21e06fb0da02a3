package chain

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

const (
	widestSpan = 10_000_000 // the public RPC's limit
	// settledDepth is how far back a block is taken to be final. Ethereum's finality trails by about 10,000.
	settledDepth = 12_000
)

// window is one request for logs, with the headers that tie it to what was read before and will be after.
type window struct {
	from, to uint64 // from is past to when there is nothing new, and only the anchor to check
	older    bool
	isTip    bool   // no later block has been read
	anchor   Anchor // to check, if it is known
	settled  Anchor // to fill in, unless its block is zero

	logs, beside []Log
	fromTime     uint64
	last         headerJSON // of block to, if it is the tip or its time is wanted
	reorged      bool       // the anchor has left the chain
}

func (w *window) splittable() bool { return w.from < w.to }

// fetch asks for the new headers first. If a reorg comes in mid-request, it is then they that are out of date.
func (f *Follower) fetch(ctx context.Context, e *endpoint, w *window) error {
	var calls []*rpcCall
	headers := map[uint64]*headerJSON{}
	header := func(wanted bool, block uint64) *headerJSON {
		if !wanted {
			return new(headerJSON)
		}
		if headers[block] == nil {
			headers[block] = new(headerJSON)
			calls = append(calls, headerCall(headers[block], quantity(block)))
		}
		return headers[block]
	}
	timed := f.Timed && w.from <= w.to
	last, first := header(w.isTip || timed, w.to), header(timed, w.from)
	settled, anchor := header(w.settled.Block != 0, w.settled.Block), header(w.anchor.known(), w.anchor.Block)
	if w.from <= w.to {
		calls = append(calls, newCall(&w.logs, methodLogs, f.Filter.json(w.from, w.to)))
		if f.Beside != nil {
			calls = append(calls, newCall(&w.beside, methodLogs, f.Beside.json(w.from, w.to)))
		}
	}

	head, err := f.Client.checked(ctx, e, calls...)
	if needed := max(w.to, w.anchor.Block); err == nil && head < needed { // some nodes cut such a range short without a word
		return behind(head, needed)
	}
	if err := cmp.Or(err, firstError(calls)); err != nil {
		return err
	}
	for block, h := range headers {
		if h.Hash == (common.Hash{}) || uint64(h.Number) != block {
			return failure(Malformed, "a block that was not asked for")
		}
	}
	w.last, w.fromTime, w.settled.Hash, w.reorged = *last, uint64(first.Timestamp), settled.Hash, anchor.Hash != w.anchor.Hash
	return cmp.Or(w.order(w.logs, &f.Filter), w.order(w.beside, f.Beside))
}

func (w *window) order(logs []Log, filter *Filter) error {
	slices.SortFunc(logs, func(a, b Log) int { return cmp.Or(cmp.Compare(a.Block, b.Block), cmp.Compare(a.Index, b.Index)) })
	for i := range logs {
		switch log := &logs[i]; {
		case log.Block < w.from || log.Block > w.to || !filter.matches(log):
			return failure(Malformed, "a log that was not asked for")
		case i > 0 && log.Block == logs[i-1].Block && log.Index == logs[i-1].Index:
			return failure(Malformed, "the same log twice")
		}
	}
	return nil
}

// blockLimit tells a refusal of so many blocks from one of so many logs. The limit is the one that the
// node states, or half of the refused width if that is no smaller: some state it wrongly.
func blockLimit(refusal *Error, width uint64) (limit uint64, ofBlocks bool) {
	if refusal.Kind != TooWide || containsAny(strings.ToLower(refusal.Detail), tooManyLogs) {
		return 0, false
	}
	if limit = statedLimit(refusal.Detail); limit == 0 || limit >= width {
		limit = width / 2
	}
	return limit, true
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
