package chain

import (
	"cmp"
	"strconv"
	"strings"
	"sync"
	"time"

	"throne/internal/weburl"
)

// The public RPC counts the calls inside a batch, sustains about ten a second, and then locks for a minute.
const (
	callInterval = time.Second / 8
	burstCalls   = 24
	logInterval  = time.Second
	// shortRest follows a 429 that does not say how long it lasts, and longestRest bounds one that does.
	shortRest   = 2 * time.Second
	longestRest = 2 * time.Minute
)

// allowance is how fast, and how widely, one endpoint may be asked.
type allowance struct {
	// local marks a node on this device, which is paced only once it has stated a limit, and never rested.
	local bool

	mu        sync.Mutex
	limited   bool      // it has stated a limit
	paidUntil time.Time // when the calls so far would have ended, at one each callInterval
	nextLog   time.Time
	restUntil time.Time
	// The widest log ranges, zero until one is refused. The public RPC has a narrower one for lists of topics.
	spans map[bool]uint64
}

func isLoopback(url string) bool {
	parts := weburl.Split(url)
	return parts.IsLocal() || parts.Hostname() == "[::1]"
}

// reserve books a request and returns how long it must wait. A log query that waits for its turn
// holds up no other call.
func (a *allowance) reserve(now time.Time, calls, logQueries int) time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.local && !a.limited {
		return 0
	}
	a.paidUntil = later(a.paidUntil, now).Add(time.Duration(calls) * callInterval)
	start := later(now, a.paidUntil.Add(-burstCalls*callInterval))
	if logQueries > 0 {
		start = later(start, a.nextLog)
		a.nextLog = start.Add(time.Duration(logQueries) * logInterval)
	}
	return start.Sub(now)
}

// throttle starts a rest from log queries, and returns for how long the node says that it is locked.
func (a *allowance) throttle(now time.Time, message string) (lockout time.Duration) {
	_, stated, _ := strings.Cut(message, "reset in ")
	count, _, _ := strings.Cut(stated, " second")
	if n, err := strconv.ParseUint(count, 10, 16); err == nil {
		lockout = min(time.Duration(n)*time.Second, longestRest)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.limited = a.limited || lockout > 0; a.local {
		return 0
	}
	if !a.restUntil.After(now) { // a lock says the same throughout
		a.restUntil = now.Add(cmp.Or(lockout, shortRest))
	}
	return lockout
}

func (a *allowance) rest(now time.Time) time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	return later(now, a.restUntil).Sub(now)
}

func (a *allowance) logSpan(f Filter) uint64 {
	a.mu.Lock()
	defer a.mu.Unlock()
	return cmp.Or(a.spans[f.hasList()], widestSpan)
}

func (a *allowance) limitLogSpan(f Filter, span uint64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.spans == nil {
		a.spans = map[bool]uint64{}
	}
	a.spans[f.hasList()] = span
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
