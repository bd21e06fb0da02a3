package main

import (
	"context"
	"errors"
)

var errInterrupted = errors.New("interrupted")

// untilInterrupted runs work that cannot watch ctx, such as reading a terminal or a long list.
// If ctx ends first the work is left running, for the program is about to exit.
func untilInterrupted[T any](ctx context.Context, work func() (T, error)) (none T, err error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, errInterrupted
	}
}
