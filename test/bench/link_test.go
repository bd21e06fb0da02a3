package bench

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A profile is a visitor's connection and device.
type profile struct {
	name          string
	bitsPerSecond int
	roundTrip     time.Duration
	cpuSlowdown   float64
}

var (
	fast = profile{"fast", 9_000_000, 60 * time.Millisecond, 1}
	slow = profile{"slow", 1_600_000, 150 * time.Millisecond, 4}
)

// A link is the one connection that the site and the RPC share. It throttles at the servers, because
// Chromium's own throttling passes over service workers.
type link struct {
	profile
	// open lets everything through at once.
	open atomic.Bool

	mu   sync.Mutex
	free time.Time // when all that is queued has been sent
}

// throttle delays each exchange by a round trip, and lets its bytes take turns with all others.
func (l *link) throttle(server http.Handler) http.Handler {
	const packet = 8 << 10
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if l.open.Load() {
			server.ServeHTTP(w, r)
			return
		}
		reply := httptest.NewRecorder()
		server.ServeHTTP(reply, r)
		time.Sleep(l.roundTrip)
		sent := l.transmit(time.Now(), int(max(r.ContentLength, 0)))
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		for part := range slices.Chunk(reply.Body.Bytes(), packet) {
			if !l.open.Load() {
				sent = l.transmit(sent, len(part))
			}
			if _, err := w.Write(part); err != nil || http.NewResponseController(w).Flush() != nil {
				return
			}
		}
	})
}

// transmit waits until bytes that were ready at a time have crossed, and returns when that was due.
// Going by due times keeps a late wake-up from lowering the rate.
func (l *link) transmit(ready time.Time, bytes int) time.Time {
	l.mu.Lock()
	if ready.After(l.free) {
		l.free = ready
	}
	l.free = l.free.Add(time.Duration(8*bytes) * time.Second / time.Duration(l.bitsPerSecond))
	due := l.free
	l.mu.Unlock()
	time.Sleep(time.Until(due))
	return due
}
