package chain

import (
	"testing"
	"time"

	"throne/internal/testkit"
)

func TestDeadlineTrustsTheDeviceOnlyALittleAhead(t *testing.T) {
	const block = 1_800_000_000
	for ahead, want := range map[int64]uint64{-3600: block + 60, 300: block + 360, maxQuiet + 1: block + 60} {
		clock := Clock{timer: &testkit.Timer{Start: time.Unix(block+ahead, 0)}}
		clock.observe(Head{Number: 1, Time: block})
		if got := clock.Deadline(60); got != want {
			t.Errorf("with the device %d s ahead: got %d, want %d", ahead, got, want)
		}
	}
}
