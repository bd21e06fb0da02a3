package mcpserver

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"throne/cmd/throne/internal/serving"
	"throne/internal/testkit"
	"throne/wasm/deployment"
)

func TestHTTPRefusesWhatItShould(t *testing.T) {
	s, err := New(deployment.File{ChainID: 31337}, "test", slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(s.handler(t.Context(), &serving.Limiter{Now: new(testkit.Timer).Now}))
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
