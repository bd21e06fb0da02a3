package kit

import "context"

// Go starts work that ends with the page, or on cancel.
//
// Deprecated: use a Task.
func (a *App) Go(work func(ctx context.Context)) (cancel func()) {
	return a.detach((*Task).Start, work)
}

// GoAfterTyping is Go after a pause.
//
// Deprecated: use Task.StartAfterTyping.
func (a *App) GoAfterTyping(work func(ctx context.Context)) (cancel func()) {
	return a.detach((*Task).StartAfterTyping, work)
}

func (a *App) detach(start func(*Task, Owner, Work), work func(context.Context)) (cancel func()) {
	var task Task
	start(&task, a, func(ctx context.Context) (func(), error) {
		work(ctx)
		return nil, nil
	})
	return task.current.cancel
}
