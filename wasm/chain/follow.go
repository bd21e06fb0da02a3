package chain

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

const (
	// growAfter is how many ranges in a row must succeed before a halved span is doubled again.
	growAfter = 3
	// crowded is how many logs in a reply make twice its range likely to be refused.
	crowded = 4000
	// recentBlocks is the widest empty range that is left for the next poll to confirm, which costs no request.
	recentBlocks = 1000
)

// ErrMissing means that logs are known to be missing, although they were read twice.
var ErrMissing = errors.New("the RPC's logs do not add up to the chain's state, so some are missing: try again, or use another RPC")

// Page is the logs of a range of blocks.
type Page struct {
	From, To uint64 // both included
	Logs     []Log  // in chain order
	// Beside is the logs of the Follower's second filter, in chain order.
	Beside []Log
	// FromTime and ToTime are the times of those blocks, if the Follower is Timed.
	FromTime, ToTime uint64
	// Older means that the range lies before all that was read so far. Otherwise its logs come after all others.
	Older bool
}

// A Follower keeps something that is made of logs in step with the chain. It holds one reply at a time.
//
// It hands over each log once, a page at a time, and says when a reorg has undone some. Make one for
// each block to read up to; the Cursor carries over from the last.
type Follower struct {
	Client *Client
	Filter Filter
	// Beside, if set, is a second filter, read in the same requests. Its From does not count, and the Cursor does not record it.
	Beside *Filter
	// Timed also asks for the time at each end of a page.
	Timed  bool
	Cursor *Cursor
	// To is the last block to read, as a rule that of the snapshot on show.
	To uint64
	// NewestFirst starts at To and reads back to block Since, or to Filter.From if that is later. A
	// cursor that has read before first catches up with To, so that what it has read stays one range.
	NewestFirst bool
	Since       uint64
	// Width, unless zero, is the most blocks to ask for. It may change between steps.
	Width uint64

	// Take receives each page, and uses all of it or none. The cursor has already passed the page, so both
	// can be saved here; after an error it goes back. ErrMissing has everything read again.
	Take func(Page) error
	// Reset drops all that was taken.
	Reset func()
	// Rewind drops what was taken from a block on, or from an earlier one, which it returns.
	// Without it a reorg has everything read again.
	Rewind func(from uint64) uint64
	// Proof reports whether all that was taken adds up to the chain's state at To. If not, everything is
	// read again. Without it, a range counts as empty only when two replies say so.
	Proof func() bool

	begun, resumed, done bool
	streak               int
}

// Done reports whether every block has been read, on the chain as it is now, with no log known to be missing.
func (f *Follower) Done() bool { return f.done }

// Run reads until Done, an error or the end of a budget of requests, which counts retries too.
// What was taken before an error stays good, and a later Run goes on from there.
func (f *Follower) Run(ctx context.Context, budget int) (requests int, err error) {
	for !f.done && requests < budget && err == nil {
		var used int
		used, err = f.Step(ctx, budget-requests)
		requests += used
	}
	return requests, err
}

// Step is Run for one range of blocks, for a caller that takes turns between followers or can stop early.
func (f *Follower) Step(ctx context.Context, budget int) (requests int, err error) {
	if !f.begun {
		f.begin()
	}
	if f.done = f.done || f.Filter.From > f.To; f.done || budget <= 0 {
		return 0, nil
	}
	var w window
	err = f.Client.retryAs(ctx, errand{endpoints: f.endpoints(), logs: true, spent: func() bool { return requests >= budget }}, func(e *endpoint) error {
		w = f.window(e)
		requests++
		err := f.fetch(ctx, e, &w)
		if KindOf(err) == TimedOut && w.splittable() && requests < budget {
			requests++
			if _, headErr := f.Client.checked(ctx, e); headErr != nil {
				return err // the endpoint is at fault, not the range
			}
		}
		return f.narrow(e, &w, err)
	})
	switch {
	case errors.Is(err, errNarrowed):
		return requests, nil
	case err != nil:
		return requests, err
	case w.reorged:
		f.rewind()
		return requests, nil
	}
	return requests, f.take(&w)
}

func (f *Follower) begin() {
	c := f.Cursor
	switch {
	case c.Version != cursorVersion && c.Filter == f.Filter.id(f.Client.ChainID()):
		f.position()
		c.Version = outdated
	case !c.fits(f.Filter, f.Client.ChainID()) || !f.NewestFirst && c.First != f.Filter.From:
		*c = Cursor{}
		f.restart()
	case c.blank():
		f.position()
	case max(c.Next-1, c.anchor().Block) > f.To: // the chain is shorter than it was, or the snapshot older
		f.rewind()
	}
	c.Span = min(cmp.Or(c.Span, widestSpan), widestSpan)
	f.begun, f.resumed = true, !c.blank()
}

func (f *Follower) restart() {
	f.Reset()
	f.position()
}

// position puts a cursor that has read nothing at the block to start from.
func (f *Follower) position() {
	start := f.Filter.From
	if f.NewestFirst {
		start = max(start, f.To+1)
	}
	c := f.Cursor
	*c = Cursor{Version: cursorVersion, Filter: f.Filter.id(f.Client.ChainID()), First: start, Next: start, Span: c.Span, Misses: c.Misses}
	f.resumed = false
}

// rewind goes back to the settled block. The next request checks that one, and if it is gone too, all is.
func (f *Follower) rewind() {
	c := f.Cursor
	if after := c.Settled.Block + 1; f.Rewind != nil && c.Settled.known() && after < c.Next && after <= f.To {
		if from := min(f.Rewind(after), after); from > c.First {
			c.cut(from)
			return
		}
	}
	f.restart()
}

// endpoints starts with another one each time that reading again has not helped.
func (f *Follower) endpoints() []*endpoint {
	all := f.Client.endpoints()
	first := f.Cursor.Misses / 2 % uint64(max(len(all), 1))
	return slices.Concat(all[first:], all[:first])
}

func (f *Follower) oldest() uint64 {
	if !f.NewestFirst {
		return f.Filter.From
	}
	return max(f.Filter.From, min(f.Since, f.To))
}

func (f *Follower) caughtUp() bool {
	c := f.Cursor
	return c.Next > f.To && (c.Doubt == 0 || f.resumed && c.Doubt <= recentBlocks)
}

// window is the next range to ask e for.
func (f *Follower) window(e *endpoint) window {
	c := f.Cursor
	span := min(c.Span, cmp.Or(f.Width, c.Span), e.allowance.logSpan(f.Filter))
	w := window{anchor: c.anchor(), older: f.caughtUp() && c.First > f.oldest()}
	if w.older {
		w.from, w.to = c.First-min(span, c.First-f.oldest()), c.First-1
	} else {
		w.from = c.Next - c.Doubt
		w.to = min(f.To, w.from+span-1)
	}
	w.isTip = w.to+1 >= c.Next
	if w.to == f.To && f.To > f.Filter.From+settledDepth && (!c.Settled.known() || f.To-c.Settled.Block > 2*settledDepth) {
		w.settled.Block = f.To - settledDepth
	}
	return w
}

var errNarrowed = errors.New("the range is narrowed")

// narrow learns from a refusal. A limit on blocks belongs to the endpoint, and one on logs or time to the filter.
func (f *Follower) narrow(e *endpoint, w *window, err error) error {
	failed, ok := errors.AsType[*Error](err)
	if !ok || !w.splittable() || failed.Kind != TooWide && failed.Kind != TooLarge && failed.Kind != TimedOut {
		return err
	}
	width := w.to - w.from + 1
	if limit, ofBlocks := blockLimit(failed, width); ofBlocks {
		e.allowance.limitLogSpan(f.Filter, limit)
	} else {
		f.Cursor.Span, f.streak = width/2, 0
	}
	return errNarrowed
}

func (f *Follower) take(w *window) error {
	c := f.Cursor
	if c.Version == outdated {
		f.Reset()
		c.Version = cursorVersion
	}
	before := *c
	c.pass(w, len(w.logs)+len(w.beside) == 0 && f.Proof == nil)
	finished := f.caughtUp() && c.First <= f.oldest()
	if f.streak++; len(w.logs) >= crowded {
		f.streak = 0
	} else if f.streak >= growAfter || finished {
		c.Span, f.streak = min(2*c.Span, widestSpan), 0
	}

	var err error
	if w.from <= w.to {
		err = f.Take(Page{
			From: w.from, To: w.to, Logs: w.logs, Beside: w.beside, FromTime: w.fromTime, ToTime: uint64(w.last.Timestamp), Older: w.older,
		})
	}
	switch {
	case err != nil:
		*c = before
	case finished && f.Proof != nil && !f.Proof():
		err = ErrMissing
	case finished:
		f.done, c.Misses = true, 0
	}
	if errors.Is(err, ErrMissing) {
		if c.Misses++; c.Misses%2 == 1 { // every other miss is reported, so that a Run cannot go round for ever
			f.restart()
			return nil
		}
	}
	return err
}
