package testkit

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"
)

func TestTimerMovesOnlyWhenTold(t *testing.T) {
	var timer Timer
	start := timer.Now()
	Check(t, timer.Sleep(t.Context(), time.Hour))
	timer.Skip(time.Minute)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := timer.Sleep(ended, time.Second); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled sleep returned %v", err)
	}
	if passed := timer.Now().Sub(start); passed != time.Hour+time.Minute || !slices.Equal(timer.Slept(), []time.Duration{time.Hour, time.Second}) {
		t.Errorf("%v passed, in sleeps of %v", passed, timer.Slept())
	}
}
