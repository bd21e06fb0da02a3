package serving

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"
)

// A Limiter counts in windows of a minute, and forgets every client when one ends. The zero value is ready for use.
type Limiter struct {
	Now func() time.Time // time.Now if nil

	mu     sync.Mutex
	ends   time.Time
	counts map[usage]int
}

type usage struct {
	client netip.Prefix
	what   string
}

// LimitError says how long a client must wait.
type LimitError struct {
	Limit   string // such as "60 requests a minute"
	Seconds int
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("too many requests: the limit is %s; try again in %d s", e.Limit, e.Seconds)
}

// SetRetryAfter reports whether err is a *LimitError, and if so tells the client how long to wait.
func SetRetryAfter(w http.ResponseWriter, err error) bool {
	limited, ok := errors.AsType[*LimitError](err)
	if ok {
		w.Header().Set("Retry-After", strconv.Itoa(limited.Seconds))
	}
	return ok
}

// Admit counts all of some uses, or none and returns a *LimitError.
func (l *Limiter) Admit(remoteAddr, what string, uses, perMinute int) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if l.Now != nil {
		now = l.Now()
	}
	if !now.Before(l.ends) {
		l.ends, l.counts = now.Add(time.Minute), map[usage]int{}
	}
	key := usage{ClientOf(remoteAddr), what}
	if l.counts[key]+uses > perMinute {
		return &LimitError{fmt.Sprintf("%d %s a minute", perMinute, what), int((l.ends.Sub(now) + time.Second - 1) / time.Second)}
	}
	l.counts[key] += uses
	return nil
}

// ClientOf takes an IPv6 network for one client, since its owner can use any address in it.
func ClientOf(remoteAddr string) netip.Prefix {
	peer, _ := netip.ParseAddrPort(remoteAddr)
	address := peer.Addr().Unmap()
	client, _ := address.Prefix(min(address.BitLen(), 64))
	return client
}
