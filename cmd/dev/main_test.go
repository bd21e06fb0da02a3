package main

import (
	"os"
	"testing"
	"time"

	"throne/cmd/dev/devchain"
)

// asProgram makes the test binary run main, for tests that need a process to signal.
const asProgram = "THRONE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) == "" {
		os.Exit(m.Run())
	}
	now, idleBlockTime = func() time.Time { return time.Unix(devchain.TestTime, 0) }, 100*time.Millisecond
	main()
}
