package wallet

import (
	"context"
	"time"
)

// Polls slow down with a transaction's age. On Robinhood Chain most are mined by the first.
const (
	quickPoll     = 500 * time.Millisecond
	requestedPoll = 3 * time.Second
	slowestPoll   = time.Minute

	overdueAfter = 30 * time.Second
	// replacedWatch is how long a replaced transaction is still looked for, since its nonce may have been a guess.
	replacedWatch = 10 * time.Minute
	// requestedWatch is how long an ordinary account's unanswered request is looked for.
	requestedWatch = 24 * time.Hour
	// openWatch is long because a multisig may take weeks to execute.
	openWatch = 30 * 24 * time.Hour
)

// Run follows open transactions, and lends the wallet to the chain client, until ctx ends.
// It makes no request while nothing is open.
func (f *Flow) Run(ctx context.Context) {
	go f.session.lend(ctx, f.chain)
	for ctx.Err() == nil {
		entry, wait := f.nextDue()
		switch {
		case wait > 0:
			f.pause(ctx, wait)
		case f.config.Hidden != nil && f.config.Hidden():
			f.pause(ctx, quickPoll)
		default:
			f.poll(ctx, &entry)
		}
	}
}

// nextDue returns a copy of the entry that has waited longest for its poll, or how long until one is due.
func (f *Flow) nextDue() (next Transaction, wait time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	now, wait := f.timer.Now(), time.Hour
	for i := range f.journal.entries {
		entry := &f.journal.entries[i]
		if until := max(entry.watch.due.Sub(now), -time.Hour); until < wait && entry.watched(now) {
			next, wait = *entry, until
		}
	}
	return next, wait
}

func (t *Transaction) watched(now time.Time) bool {
	switch age := now.Sub(t.watch.since); {
	case t.Status == Replaced:
		return age < replacedWatch
	case t.Status == Requested && !t.ContractAccount:
		return age < requestedWatch
	default:
		return t.Open() && age < openWatch
	}
}

// pause sleeps until d has passed or there is something new to watch.
func (f *Flow) pause(ctx context.Context, d time.Duration) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_ = f.timer.Sleep(ctx, d) // being woken early is no error here
		cancel()
	}()
	select {
	case <-f.wake:
	case <-ctx.Done():
	}
}

// poll examines a copy of an entry and writes back what it learned. A failed read changes nothing
// but the time of the next poll.
func (f *Flow) poll(ctx context.Context, seen *Transaction) {
	status, hash := seen.Status, seen.Hash
	_ = f.examine(ctx, seen)

	mined := false
	f.update(ctx, func() {
		entry := f.journal.find(seen.ID)
		// While the chain was read the wallet may have answered, and its word is newer than ours.
		if entry == nil || entry.Status != status || entry.Hash != hash || entry.Doubtful != seen.Doubtful {
			return
		}
		now := f.timer.Now()
		age := now.Sub(seen.watch.since)
		delay := min(max(age/8, quickPoll), slowestPoll)
		if seen.Status != Pending {
			delay = max(delay, requestedPoll)
		}
		seen.watch.due, seen.Overdue = now.Add(delay), seen.Open() && age > overdueAfter
		mined = seen.Status != status
		worthSaving := mined || seen.Hash != hash || seen.Nonce != entry.Nonce || seen.Searched != entry.Searched && status == Pending
		if *entry = *seen; worthSaving {
			f.journal.save(entry)
		}
	})
	if mined && f.config.OnConfirmed != nil {
		f.config.OnConfirmed()
	}
}
