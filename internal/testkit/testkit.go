// Package testkit holds what the tests of every layer share. It imports only the standard library,
// so any package's tests can use it, natively and as WebAssembly.
package testkit

import "testing"

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must ends the test on an error, and returns the value otherwise: Must(f())(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Check(t, err)
		return value
	}
}
