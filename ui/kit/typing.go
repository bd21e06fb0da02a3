package kit

import (
	"context"
	"time"
)

// typingPause is how long a field must rest before what it holds is worth a request.
const typingPause = 500 * time.Millisecond

// GoAfterTyping is Go for work that a keystroke calls for. It waits a moment first, so that cancelling
// it on the next keystroke costs no request.
func (a *App) GoAfterTyping(work func(ctx context.Context)) (cancel func()) {
	return a.Go(func(ctx context.Context) {
		select {
		case <-ctx.Done():
		case <-time.After(typingPause):
			work(ctx)
		}
	})
}
