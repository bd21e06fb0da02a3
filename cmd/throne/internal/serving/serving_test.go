package serving

import (
	"errors"
	"strings"
	"testing"
	"time"

	"throne/internal/testkit"
)

func TestLimitsAreForEachClientAndMinute(t *testing.T) {
	timer := &testkit.Timer{}
	limits := &Limiter{Now: timer.Now}
	for _, step := range []struct {
		after        time.Duration
		client, what string
		wait         int
	}{
		{0, "192.0.2.1:1", "a", 0},
		{0, "192.0.2.1:2", "a", 60},
		{0, "[::ffff:192.0.2.1]:3", "a", 60},
		{0, "192.0.2.1:1", "b", 0},
		{0, "192.0.2.2:1", "a", 0},
		{0, "[2001:db8::1]:1", "a", 0},
		{0, "[2001:db8::2]:1", "a", 60},
		{0, "[2001:db8:0:1::1]:1", "a", 0},
		{59500 * time.Millisecond, "192.0.2.1:1", "a", 1},
		{500 * time.Millisecond, "192.0.2.1:1", "a", 0},
	} {
		timer.Skip(step.after)
		err := limits.Admit(step.client, step.what, 1, 1)
		if limited, ok := errors.AsType[*LimitError](err); (err != nil) != (step.wait > 0) || err != nil && (!ok || limited.Seconds != step.wait) {
			t.Errorf("%+v: %v", step, err)
		}
	}
}

func TestAPortAloneIsLoopback(t *testing.T) {
	for _, address := range []string{"0", ":0", "127.0.0.1:0"} {
		listener, err := Listen(t.Context(), address)
		if err != nil {
			t.Fatal(err)
		}
		if got := listener.Addr().String(); !strings.HasPrefix(got, "127.0.0.1:") {
			t.Errorf("%q listens on %s", address, got)
		}
		listener.Close()
	}
	for _, address := range []string{"", "localhost", "70000"} {
		if _, err := Listen(t.Context(), address); err == nil || !strings.Contains(err.Error(), "neither PORT nor HOST:PORT") {
			t.Errorf("%q: %v", address, err)
		}
	}
}
