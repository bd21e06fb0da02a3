package mcpserver

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"throne/internal/testkit"
	"throne/wasm/deployment"
)

func TestLimitsAreForEachClientAndMinute(t *testing.T) {
	timer := &testkit.Timer{}
	limits := &limiter{now: timer.Now}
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
		if wait, err := limits.admit(step.client, step.what, 1); wait != step.wait || (err != nil) != (step.wait > 0) {
			t.Errorf("%+v: wait %d, %v", step, wait, err)
		}
	}
}

func TestHTTPRefusesWhatItShould(t *testing.T) {
	s, err := New(deployment.File{ChainID: 31337}, "test", slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(s.handler(&limiter{now: new(testkit.Timer).Now}))
	defer site.Close()
	const list = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	post := func(body string, change func(*http.Request), wantStatus int, want string) {
		t.Helper()
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, site.URL+Path, strings.NewReader(body))
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		if change != nil {
			change(request)
		}
		response, err := site.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if got, _ := io.ReadAll(response.Body); response.StatusCode != wantStatus || !strings.Contains(string(got), want) {
			t.Fatalf("got %s: %s; want %d with %q", response.Status, got, wantStatus, want)
		}
	}

	post(list, func(r *http.Request) { r.Header.Set("Origin", "https://elsewhere.example") }, http.StatusForbidden, "cross-origin")
	post(list, func(r *http.Request) { r.Host = "rebound.example" }, http.StatusForbidden, "Host")
	post(list+strings.Repeat(" ", MaxMessage), nil, http.StatusRequestEntityTooLarge, "")
	for range requestsPerMinute - 2 { // the first was turned away before it was counted
		post(list, nil, http.StatusOK, "throne_preview")
	}
	post(list, nil, http.StatusTooManyRequests, "the limit is 60 requests a minute")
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
