package chain

import (
	"cmp"
	"context"
	"errors"
	"time"
)

const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 16 * time.Second
	// patience is how long one operation waits between its retries, in all.
	patience = 4 * time.Second
)

var errNoEndpoint = errors.New("no RPC is configured: set one or connect a wallet")

// retry runs attempt until it succeeds, fails for good or patience runs out. It reports the failure
// of the most preferred endpoint, so that a wallet on another chain does not mask a throttled RPC.
func (c *Client) retry(ctx context.Context, attempt func(*endpoint) error) error {
	return c.retryAs(ctx, errand{endpoints: c.endpoints(), spent: func() bool { return false }}, attempt)
}

// errand is how one operation is retried.
type errand struct {
	endpoints []*endpoint // in order of preference
	logs      bool        // it waits out the rest after a 429
	spent     func() bool // its budget is
}

func (c *Client) retryAs(ctx context.Context, job errand, attempt func(*endpoint) error) error {
	endpoints := job.endpoints
	failures := make([]error, len(endpoints))
	timer := c.config.Timer
	start := timer.Now()
	var waited time.Duration
	for round := 0; ; round++ {
		i, wait := job.soonest(failures, timer.Now())
		if i < 0 || job.spent() {
			return cmp.Or(cmp.Or(failures...), errNoEndpoint)
		}
		if round > 0 {
			waited += wait
			if waited > patience || failures[i] != nil && timer.Now().Sub(start) > 2*c.config.Timeout {
				failures[i] = cmp.Or(failures[i], endpoints[i].lastFailure()) // why it is resting
				return cmp.Or(failures...)
			}
		}
		if wait > 0 {
			if err := timer.Sleep(ctx, wait); err != nil {
				return cmp.Or(cmp.Or(failures...), err)
			}
		}
		e := endpoints[i]
		began := timer.Now()
		err := attempt(e)
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		if !e.note(err, began, timer.Now()) {
			return err
		}
		failures[i] = err
	}
}

// soonest picks the endpoint that may be asked first, the more preferred of equals, or -1.
func (job errand) soonest(failures []error, now time.Time) (best int, wait time.Duration) {
	best = -1
	for i, e := range job.endpoints {
		if KindOf(failures[i]).lasting() {
			continue
		}
		w := e.wait(now, job.logs)
		// Without this, two endpoints that time out in turn would keep a third from being asked.
		untried := best >= 0 && failures[best] != nil && failures[i] == nil
		if best < 0 || w < wait || w == wait && untried {
			best, wait = i, w
		}
	}
	return best, wait
}
