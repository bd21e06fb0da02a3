//go:build js

package main

import (
	"fmt"
	"os"
	"runtime"
)

// The build edits the tables that steer stack growth, garbage collection and recover (cmd/dev/bundle/symbols.go).
// Its test asks the very bytes that ship to use all three. A browser sets no such variable.
func init() {
	if os.Getenv("THRONE_SELF_CHECK") == "" {
		return
	}
	const depth = 5000
	sum := sumOnStack(depth)
	defer func() {
		fmt.Printf("sum %d, recovered %v\n", sum, recover())
		os.Exit(0)
	}()
	_ = os.Args[:0][depth+1]
}

// escaped puts a value on the heap.
var escaped *[4]int

// sumOnStack adds the numbers up to n, each of which only one stack frame holds while the heap is collected and refilled.
func sumOnStack(n int) int {
	held := &[4]int{n}
	escaped = held
	if n > 0 {
		below := sumOnStack(n - 1)
		return below + held[0]
	}
	runtime.GC()
	for range 50_000 {
		escaped = &[4]int{-1}
	}
	runtime.KeepAlive(escaped)
	return 0
}
