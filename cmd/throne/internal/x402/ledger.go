package x402

import (
	"maps"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// remembered is how long a payment is kept after its use. By then the token has marked its nonce, or the payment, which
// is asked for maxTimeout, has expired.
const remembered = time.Hour

// A ledger lets each payment be used once. Two uses at the same time would both pass the facilitator's check.
type ledger struct {
	mu      sync.Mutex
	entries map[nonce]*entry
}

type nonce struct {
	payer common.Address
	value common.Hash
}

type entry struct {
	began time.Time
	owed  *debt // nil while the payment is in use, and once it is spent
}

// A debt is an answer whose payment may or may not have been settled.
type debt struct {
	header string // the payment as it came
	order  *order
	answer any
}

// begin locks a payment. If it is the very one behind a debt for this resource, it returns that debt.
func (l *ledger) begin(key nonce, header, url string) (owed *debt, locked bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(l.entries, func(_ nonce, e *entry) bool { return now.Sub(e.began) > remembered })
	if e := l.entries[key]; e != nil {
		if e.owed == nil || e.owed.header != header || e.owed.order.resource.URL != url {
			return nil, false
		}
		owed = e.owed
	}
	if l.entries == nil {
		l.entries = map[nonce]*entry{}
	}
	l.entries[key] = &entry{began: now}
	return owed, true
}

// release frees a payment that was not taken.
func (l *ledger) release(key nonce) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.entries, key)
}

func (l *ledger) owe(key nonce, d *debt) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries[key] = &entry{time.Now(), d}
}
