package mcpserver

import (
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"time"
)

const requestsPerMinute = 60

var errTooMany = errors.New("too many requests")

// A limiter counts in windows of a minute, and forgets every client when one ends.
type limiter struct {
	now func() time.Time

	mu     sync.Mutex
	ends   time.Time
	counts map[usage]int
}

type usage struct {
	client netip.Prefix
	what   string
}

// admit counts one use, or says how long to wait.
func (l *limiter) admit(remoteAddr, what string, perMinute int) (seconds int, err error) {
	return l.admitMany(1, remoteAddr, what, perMinute)
}

// admitMany counts all of some uses, or none.
func (l *limiter) admitMany(uses int, remoteAddr, what string, perMinute int) (seconds int, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.now()
	if !now.Before(l.ends) {
		l.ends, l.counts = now.Add(time.Minute), map[usage]int{}
	}
	key := usage{clientOf(remoteAddr), what}
	if l.counts[key]+uses > perMinute {
		seconds = int((l.ends.Sub(now) + time.Second - 1) / time.Second)
		return seconds, fmt.Errorf("%w: the limit is %d %s a minute; try again in %d s", errTooMany, perMinute, what, seconds)
	}
	l.counts[key] += uses
	return 0, nil
}

// clientOf takes an IPv6 network for one client, since its owner can use any address in it.
func clientOf(remoteAddr string) netip.Prefix {
	peer, _ := netip.ParseAddrPort(remoteAddr)
	address := peer.Addr().Unmap()
	client, _ := address.Prefix(min(address.BitLen(), 64))
	return client
}
