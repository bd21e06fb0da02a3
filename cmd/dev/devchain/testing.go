package devchain

import (
	"context"
	"testing"
)

// ForTest gives a test a chain of its own, as Start does, and stops it when the test ends.
func ForTest(t testing.TB, anvilFlags ...string) *Chain {
	t.Helper()
	return startForTest(t, func(ctx context.Context) (*Chain, error) { return Start(ctx, anvilFlags...) })
}

func startForTest(t testing.TB, start func(context.Context) (*Chain, error)) *Chain {
	t.Helper()
	// The test's context ends before its cleanups, which may still need the chain.
	c, err := start(context.WithoutCancel(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

// TestTime is the present of DemoForTest: Wednesday 9 December 2026, 16:00 UTC, with US markets open.
const TestTime = 1_796_832_000

// DemoForTest is ForTest with the whole demo on the chain. Its clock goes on from TestTime.
func DemoForTest(t testing.TB, anvilFlags ...string) *Chain {
	t.Helper()
	return startForTest(t, func(ctx context.Context) (*Chain, error) { return StartDemo(ctx, TestTime, anvilFlags...) })
}
