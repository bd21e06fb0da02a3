//go:build js

package browser

import (
	"context"
	"errors"

	"github.com/hack-pad/safejs"
)

// await blocks until the promise settles or ctx ends. It must not run inside a JavaScript callback.
// It takes a call's two results, as in await(ctx)(value.Call("text")).
func await(ctx context.Context) func(safejs.Value, error) (safejs.Value, error) {
	return func(promise safejs.Value, err error) (safejs.Value, error) {
		if err != nil {
			return safejs.Undefined(), err
		}
		type outcome struct {
			value safejs.Value
			err   error
		}
		settled := make(chan outcome, 1)
		var resolve, reject safejs.Func
		// The callbacks outlive a cancelled wait, because the promise will still call one of them.
		settle := func(o outcome) {
			resolve.Release()
			reject.Release()
			settled <- o
		}
		resolve = callback(func(args []safejs.Value) { settle(outcome{value: args[0]}) })
		reject = callback(func(args []safejs.Value) { settle(outcome{err: errors.New(describe(args[0]))}) })
		if _, err := promise.Call("then", resolve.Value(), reject.Value()); err != nil {
			settle(outcome{err: err})
		}
		select {
		case o := <-settled:
			return o.value, o.err
		case <-ctx.Done():
			return safejs.Undefined(), ctx.Err()
		}
	}
}

// callback wraps a handler, which must not block, for JavaScript. Release it when it is done.
func callback(handler func(args []safejs.Value)) safejs.Func {
	fn, _ := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any { // creating one cannot throw
		handler(args)
		return nil
	})
	return fn
}

// global reads a property of the window. A getter that throws, as localStorage's does where storage
// is blocked, would unwind through Go past safejs; through Reflect.get it is an error like any other.
func global(name string) (safejs.Value, error) {
	reflect, err := safejs.Global().Get("Reflect")
	if err != nil {
		return safejs.Undefined(), err
	}
	value, err := reflect.Call("get", safejs.Global(), name)
	if err == nil && (value.IsUndefined() || value.IsNull()) {
		err = errors.New("this browser has no " + name)
	}
	return value, err
}

// describe is JavaScript's String(value), which is safe for values of every type.
func describe(value safejs.Value) string {
	converted, err := safejs.Global().Call("String", value)
	if err != nil {
		return "unknown error"
	}
	s, _ := converted.String()
	return s
}
