package launch

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"throne/ui/kit"
	"throne/wasm/chain"
)

// A lookup keeps the answer to what a field holds, asking once the typing pauses.
type lookup[T any] struct {
	kit.Live[T]
	typed, asked string
	cancel       func()
}

// follow is told on each render what the field holds, or "" if that is nothing to look up.
func (l *lookup[T]) follow(app *kit.App, typed string, read func(context.Context, chain.Reader, common.Address) (T, error)) {
	if typed == l.typed {
		return
	}
	if l.cancel != nil {
		l.cancel()
	}
	if l.typed = typed; typed == "" || typed == l.asked {
		return
	}
	l.cancel = app.GoAfterTyping(func(ctx context.Context) {
		app.Update(func() {
			if ctx.Err() == nil {
				l.asked = typed
				l.Start(app, "", read)
			}
		})
	})
}

// current reports whether the feed is about what the field holds now.
func (l *lookup[T]) current() bool { return l.typed != "" && l.typed == l.asked }

func (l *lookup[T]) answered() bool { return l.current() && l.Loaded }
