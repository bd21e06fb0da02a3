package mcpserver

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"throne/cmd/throne/internal/serving"
)

// A listener is one client's GET of the SSE endpoint, made in memory.
type listener struct {
	*httptest.ResponseRecorder
	hangUp func()
	ended  bool
}

func listen(t *testing.T, handler http.Handler, client int, headers ...string) *listener {
	ctx, hangUp := context.WithCancel(t.Context())
	request := httptest.NewRequestWithContext(ctx, http.MethodGet, SSEPath, nil)
	request.RemoteAddr = fmt.Sprintf("192.0.2.%d:1", client)
	if len(headers) > 0 {
		request.Header.Set(headers[0], headers[1])
	}
	l := &listener{ResponseRecorder: httptest.NewRecorder(), hangUp: hangUp}
	go func() {
		handler.ServeHTTP(l, request)
		l.ended = true
	}()
	synctest.Wait()
	return l
}

func (l *listener) post(handler http.Handler, body string) int {
	endpoint := regexp.MustCompile(`data: (\?sessionid=\w+)\n`).FindStringSubmatch(l.Body.String())[1]
	request, reply := httptest.NewRequest(http.MethodPost, SSEPath+endpoint, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	handler.ServeHTTP(reply, request)
	synctest.Wait()
	return reply.Code
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestAStreamEndsWhenIdleOrOldOrWithTheServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		handler := newTestServer(t).handler(ctx, new(serving.Limiter))
		idle, busy := listen(t, handler, 1), listen(t, handler, 1)
		for minute := 1; minute <= 30; minute++ {
			if status := busy.post(handler, `{"jsonrpc":"2.0","id":1,"method":"ping"}`); status != http.StatusAccepted {
				t.Fatalf("a ping in minute %d: %d", minute, status)
			}
			if pass(time.Minute); idle.ended != (minute >= 10) || busy.ended != (minute == 30) {
				t.Fatalf("after %d minutes the idle stream has ended: %t, and the busy one: %t", minute, idle.ended, busy.ended)
			}
			if comments := strings.Count(idle.Body.String(), ": keep-alive\n\n"); minute == 1 && comments != 2 {
				t.Errorf("%d comments in the first minute", comments)
			}
		}
		last := listen(t, handler, 1)
		if status := last.post(handler, strings.Repeat(" ", MaxMessage+1)); status != http.StatusRequestEntityTooLarge {
			t.Errorf("a long message: %d", status)
		}
		stop()
		if synctest.Wait(); !last.ended {
			t.Error("a stream holds up the server's end")
		}
	})
}

func TestStreamsAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := newTestServer(t).handler(t.Context(), new(serving.Limiter))
		want := func(l *listener, status int, text string) *listener {
			t.Helper()
			if l.Code != status || !strings.Contains(l.Body.String(), text) {
				t.Fatalf("got %d %q, want %d with %q", l.Code, l.Body, status, text)
			}
			return l
		}
		opened := func(client int) *listener { return want(listen(t, handler, client), http.StatusOK, "event: endpoint") }

		want(listen(t, handler, 0, "Origin", "https://elsewhere.example"), http.StatusForbidden, "cross-origin")
		for range 30 {
			opened(0).hangUp()
			synctest.Wait()
		}
		want(listen(t, handler, 0), http.StatusTooManyRequests, "30 new streams a minute")

		var last *listener
		for n := range 200 {
			if last = opened(1 + n/6); n == 5 {
				want(listen(t, handler, 1), http.StatusTooManyRequests, "6 open streams for each client")
			}
		}
		want(listen(t, handler, 99), http.StatusTooManyRequests, "200 open streams in all")
		last.hangUp()
		synctest.Wait()
		opened(99)
	})
}
