package network

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/chain"
)

// list is the plainest thing to make of logs.
type list struct {
	cursor chain.Cursor
	logs   []chain.Log
	resets int
}

func (l *list) follower(r *longRig, to uint64) *chain.Follower {
	l.cursor = throughJSON(r, l.cursor)
	return &chain.Follower{
		Client: r.client, Filter: emitter, Cursor: &l.cursor, To: to,
		Take: func(page chain.Page) error {
			if page.Older {
				l.logs = slices.Concat(page.Logs, l.logs)
			} else {
				l.logs = append(l.logs, page.Logs...)
			}
			return nil
		},
		Reset: func() { l.logs, l.resets = nil, l.resets+1 },
		Rewind: func(from uint64) uint64 {
			l.logs = slices.DeleteFunc(l.logs, func(log chain.Log) bool { return log.Block >= from })
			return from
		},
	}
}

// finish runs f to its end, and returns how many requests that took.
func (r *longRig) finish(f *chain.Follower, l *list, want ...[]chain.Log) int {
	r.Helper()
	requests, err := f.Run(r.Context(), 200)
	if all := slices.Concat(want...); err != nil || !f.Done() || len(l.logs)+len(all) > 0 && !reflect.DeepEqual(l.logs, all) {
		r.Fatalf("%d logs (%v), want %d; cursor %+v", len(l.logs), err, len(all), l.cursor)
	}
	return requests
}

func every(step, from, to uint64) (blocks []uint64) {
	for block := from; block <= to; block += step {
		blocks = append(blocks, block)
	}
	return blocks
}

func TestNewestFirstReadsTheDayThenOnlyWhatIsAskedFor(t *testing.T) {
	const head, day = 20_000_000, 850_000
	r := newLongRig(t, head, publicURL)
	r.public.SetLimits(limited(func(l *rpcdouble.Limits) { l.LogResults = 500 }))
	old := r.emit(head, 1, every(10_000, 1, head-day-1)...)
	today := r.emit(head, 1, every(3400, head-day, head)...)
	var l list
	back := func(to, since uint64) *chain.Follower {
		f := l.follower(r, to)
		f.NewestFirst, f.Since = true, since
		return f
	}
	if n := r.finish(back(head, head-day), &l, today); n != 1 {
		t.Errorf("the day took %d requests", n)
	}

	fresh := r.emit(head+500, 1, head+7)
	r.public.Reset()
	r.finish(back(head+500, head-day), &l, today, fresh)
	if got := ranges(r.public); !slices.Equal(got, []string{hexutil.EncodeUint64(head + 1)}) {
		t.Errorf("a second visit read from %v", got)
	}

	f := back(head+500, 0)
	testkit.Must(f.Run(t.Context(), 4))(t)
	if n := len(l.logs) - len(today) - len(fresh); f.Done() || n == 0 || !reflect.DeepEqual(l.logs[:n], old[len(old)-n:]) {
		t.Errorf("four requests gave %d older logs, which must be the newest of them", n)
	}
	r.finish(f, &l, old, today, fresh)
}

func TestAnIdlePollIsOneRequest(t *testing.T) {
	r := newLongRig(t, 1000, publicURL)
	var l list
	r.finish(l.follower(r, 1000), &l)
	for _, head := range []uint64{1300, 1600, 1600, 1900} {
		r.chain.Add(head)
		if n := r.finish(l.follower(r, head), &l); n != 1 {
			t.Errorf("a poll at %d took %d requests", head, n)
		}
	}
}

func TestAReorgCostsOnlyWhatMayHaveChanged(t *testing.T) {
	const head = 50_000_000
	r := newLongRig(t, head, publicURL)
	kept := r.emit(head, 1, every(1_000_000, 1, head-100)...)
	var l list
	r.finish(l.follower(r, head), &l, kept, r.emit(head, 1, head-5))

	r.chain.Undo(head - 10)
	if n := r.finish(l.follower(r, head+1), &l, kept, r.emit(head+1, 2, head-7)); n != 2 || l.resets != 1 {
		t.Errorf("%d requests and %d resets", n, l.resets)
	}

	r.chain.Undo(head - 20) // to a chain that is shorter than the cursor
	if r.finish(l.follower(r, head-21), &l, kept); l.resets != 1 {
		t.Errorf("%d resets", l.resets)
	}

	r.chain.Undo(2_000_000) // far past what was taken for settled
	r.finish(l.follower(r, head), &l, kept[:2], r.emit(head, 3, 3_000_000))
}

func TestAWronglyEmptyReplyHeals(t *testing.T) {
	const head = 25_000_000
	r := newLongRig(t, head, publicURL)
	want := r.emit(head, 1, every(1_000_000, 1, head)...)
	for _, newestFirst := range []bool{false, true} {
		for bad := range 3 {
			r.public.FailNext(append(make([]rpcdouble.Fault, bad), rpcdouble.EmptyLogs)...)
			var l list
			f := l.follower(r, head)
			f.NewestFirst = newestFirst
			r.finish(f, &l, want)
		}
	}

	var l list
	r.finish(l.follower(r, head), &l, want)
	late := r.emit(head+300, 1, head+1)
	r.public.FailNext(rpcdouble.EmptyLogs)
	r.finish(l.follower(r, head+300), &l, want)
	r.finish(l.follower(r, head+300), &l, want, late) // the next poll
}

func TestLogsThatFailTheirProofAreReadAgainThenElsewhere(t *testing.T) {
	r := newLongRig(t, 1000, publicURL, fallbackURL)
	want := r.emit(1000, 1, 10, 20)
	proven := func(l *list) *chain.Follower {
		f := l.follower(r, 1000)
		f.Proof = func() bool { return len(l.logs) == len(want) }
		return f
	}
	var once, always list
	r.public.FailNext(rpcdouble.EmptyLogs)
	r.finish(proven(&once), &once, want)

	r.public.Fail(rpcdouble.EmptyLogs)
	f := proven(&always)
	if n, err := f.Run(t.Context(), 100); !errors.Is(err, chain.ErrMissing) || f.Done() || n != 2 {
		t.Fatalf("%d requests gave %v", n, err)
	}
	r.finish(proven(&always), &always, want)
}

func TestAPageThatIsRefusedIsOfferedAgain(t *testing.T) {
	r := newLongRig(t, 1000, publicURL)
	want := r.emit(1000, 1, 10)
	var l list
	f, full := l.follower(r, 1000), errors.New("the disk is full")
	f.Take = func(chain.Page) error { return full }
	if _, err := f.Run(t.Context(), 10); !errors.Is(err, full) {
		t.Fatalf("got %v", err)
	}
	r.finish(l.follower(r, 1000), &l, want)
}

// Reorgs of any depth come between visits that a small budget or a fault cuts short.
func TestAFollowerEndsUpWithTheChainsLogs(t *testing.T) {
	for seed := range uint64(6) {
		t.Run("", func(t *testing.T) {
			random, head := rand.New(rand.NewPCG(seed, 4663)), uint64(100_000)
			r := newLongRig(t, head, publicURL, fallbackURL)
			r.public.SetLimits(limited(func(l *rpcdouble.Limits) { l.LogSpan, l.LogResults = 60_000, 8 }))
			r.fallback.SetLimits(limited(func(l *rpcdouble.Limits) { l.LogSpan = 9000 }))
			truth := r.emit(head, 0, every(7000, 1, head)...)
			var l list
			visit := func() *chain.Follower {
				f := l.follower(r, head)
				f.NewestFirst = seed%2 == 1
				return f
			}
			for round := range byte(40) {
				if random.IntN(3) == 0 {
					head -= random.Uint64N(min(head/2, []uint64{20, 30_000}[random.IntN(2)]))
					r.chain.Undo(head + 1)
					truth = slices.DeleteFunc(truth, func(log chain.Log) bool { return log.Block > head })
				}
				grown := head + random.Uint64N([]uint64{3, 500, 30_000}[random.IntN(3)])
				truth, head = append(truth, r.emit(grown, round, every(4000, head+1+random.Uint64N(300), grown)...)...), grown

				r.public.FailRandomly(seed+uint64(round), 0.3, rpcdouble.Throttle, rpcdouble.Timeout, rpcdouble.LogTimeout, rpcdouble.Lag, rpcdouble.Null)
				_, _ = visit().Run(t.Context(), random.IntN(6))
				if r.public.Heal(); round%8 == 7 {
					r.timer.Skip(time.Hour)
					r.finish(visit(), &l, truth)
				}
			}
		})
	}
}

// ranges returns the first block of each log query.
func ranges(proxy *rpcdouble.Proxy) (from []string) {
	for _, request := range proxy.Requests() {
		if i := slices.IndexFunc(request.Calls, func(c rpcdouble.Call) bool { return c.Method == "eth_getLogs" }); i >= 0 {
			var span struct{ FromBlock string }
			_ = json.Unmarshal(request.Calls[i].Params[0], &span)
			from = append(from, span.FromBlock)
		}
	}
	return from
}

func TestWhatAReleasedCursorReadIsKeptUntilItCanBeReadAgain(t *testing.T) {
	r := newLongRig(t, 1000, publicURL)
	want := r.emit(1000, 1, 10, 20)
	var l list
	r.finish(l.follower(r, 1000), &l, want)
	l.cursor.Version, l.logs = 1, l.logs[:1] // it believed a reply that left one out

	r.public.Fail(rpcdouble.BadGateway)
	if _, err := l.follower(r, 1000).Run(t.Context(), 3); err == nil || len(l.logs) != 1 {
		t.Errorf("an outage (%v) left %d logs", err, len(l.logs))
	}
	r.public.Heal()
	r.finish(l.follower(r, 1000), &l, want)
}
