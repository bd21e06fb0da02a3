package webhook

import (
	"context"
	"errors"
	"fmt"
	"time"

	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/throne/watch"
)

// One Drain sits out up to maxPauses Retry-Afters in a row, of at most shortPause each.
const (
	shortPause = 10 * time.Second
	maxPauses  = 3
)

// Outbox holds the events that a hook has not accepted yet.
type Outbox interface {
	// Oldest returns the next event to post, and the time before which it must not be.
	Oldest() (event watch.Event, notBefore time.Time, ok bool)
	// Posted removes it.
	Posted() error
	Postpone(notBefore time.Time) error
}

// Drain posts events in order until the outbox is empty or one fails. That one stays first.
func (h *Hook) Drain(ctx context.Context, outbox Outbox) error {
	for pauses := 0; ; {
		event, notBefore, ok := outbox.Oldest()
		if !ok {
			return nil
		}
		if pause := time.Until(notBefore); pause > shortPause {
			return fmt.Errorf("the webhook at %s asked for a pause until %s", h.host, text.DateTime(uint64(notBefore.Unix())))
		} else if err := (chain.SystemTimer{}).Sleep(ctx, pause); err != nil {
			return err
		}

		notBefore, err := h.post(ctx, event)
		switch {
		case err == nil:
			pauses, err = 0, outbox.Posted()
		case notBefore.IsZero():
		case pauses == maxPauses:
			err = errors.Join(err, outbox.Postpone(notBefore))
		default:
			pauses, err = pauses+1, outbox.Postpone(notBefore)
		}
		if err != nil {
			return err
		}
	}
}
