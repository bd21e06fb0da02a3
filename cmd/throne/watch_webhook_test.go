package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"throne/cmd/dev/devchain"
)

func TestWatchWebhooks(t *testing.T) {
	path := deploymentPath(t, devchain.DemoForTest(t).Deployment)
	// The demo's $CROWN and $OTTER each have a live challenge to report.
	watcher := func(t *testing.T, state string, hook http.HandlerFunc, more ...string) []string {
		server := httptest.NewServer(hook)
		t.Cleanup(server.Close)
		return append([]string{"watch", "CROWN", "OTTER", "--deployment", path, "--state", filepath.Join(state, "s.json"), "--webhook", server.URL}, more...)
	}

	t.Run("two on one state file both get everything", func(t *testing.T) {
		var posts [2]atomic.Int32
		state := t.TempDir()
		for i := range posts {
			args := watcher(t, state, func(http.ResponseWriter, *http.Request) { posts[i].Add(1) }, "--once")
			runCLI(t, args...)
			runCLI(t, args...)
		}
		if first, second := posts[0].Load(), posts[1].Load(); first == 0 || first != second {
			t.Errorf("they got %d and %d events", first, second)
		}
	})

	t.Run("one that hangs holds nothing back", func(t *testing.T) {
		var givenUp atomic.Bool
		args := watcher(t, t.TempDir(), func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
			givenUp.Store(true)
		})
		ctx, stop := context.WithTimeout(t.Context(), 20*time.Second)
		defer stop()
		printed, stdout := io.Pipe()
		go func() {
			run(ctx, args, nil, stdout, io.Discard)
			stdout.Close()
		}()
		seen := false
		for lines := bufio.NewScanner(printed); lines.Scan(); {
			if strings.Contains(lines.Text(), "$OTTER") && !givenUp.Load() {
				seen = true
				stop()
			}
		}
		if !seen {
			t.Error("the second ticker waited for the webhook")
		}
	})

	t.Run("a short Retry-After is waited out, and a long one outlasts the run", func(t *testing.T) {
		var posts atomic.Int32
		var refusedAt time.Time
		args := watcher(t, t.TempDir(), func(w http.ResponseWriter, _ *http.Request) {
			switch posts.Add(1) {
			case 1:
				refusedAt = time.Now()
				w.Header().Set("Retry-After", "0.2")
			case 2:
				if time.Since(refusedAt) < 200*time.Millisecond {
					t.Error("it did not wait")
				}
				return
			default:
				w.Header().Set("Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
			}
			w.WriteHeader(http.StatusTooManyRequests)
		}, "--once")
		for range 2 {
			if _, stderr, code := runCLI(t, args...); code == 0 || posts.Load() != 3 || !strings.Contains(stderr, "asked for a pause") {
				t.Fatalf("exit %d after %d posts: %s", code, posts.Load(), stderr)
			}
		}
	})

	t.Run("Google Chat gets only the key that it knows", func(t *testing.T) {
		var accepted atomic.Int32
		args := watcher(t, t.TempDir(), func(w http.ResponseWriter, r *http.Request) {
			var message map[string]any
			if json.NewDecoder(r.Body).Decode(&message) != nil || len(message) != 1 || message["text"] == nil {
				http.Error(w, `{"error":{"code":400,"message":"Invalid JSON payload received. Unknown name \"id\" at 'message': Cannot find field."}}`, http.StatusBadRequest)
				return
			}
			accepted.Add(1)
		}, "--once")
		if stdout, stderr, code := runCLI(t, args...); code != 0 || stdout == "" || int(accepted.Load()) != strings.Count(stdout, "\n") {
			t.Errorf("exit %d after %d messages\n%s%s", code, accepted.Load(), stdout, stderr)
		}
	})
}
