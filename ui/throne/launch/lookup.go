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
	typing       kit.Task
}

// follow is told on each render what the field holds, or "" if that is nothing to look up.
func (l *lookup[T]) follow(app *kit.App, typed string, read func(context.Context, chain.Reader, common.Address) (T, error)) {
	if typed == l.typed {
		return
	}
	l.typing.Stop()
	if l.typed = typed; typed == "" || typed == l.asked {
		return
	}
	l.typing.StartAfterTyping(app, func(context.Context) (func(), error) {
		return func() {
			l.asked = typed
			l.Start(app, "", read)
		}, nil
	})
}

// current reports whether the feed is about what the field holds now.
func (l *lookup[T]) current() bool { return l.typed != "" && l.typed == l.asked }

func (l *lookup[T]) answered() bool { return l.current() && l.Loaded }
