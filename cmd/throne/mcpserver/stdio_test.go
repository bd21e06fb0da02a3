package mcpserver

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"throne/internal/testkit"
	"throne/wasm/deployment"
)

const (
	initialize = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}` + "\n"
	ping       = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	pong       = `{"jsonrpc":"2.0","id":1,"result":{}}`
	slowCall   = `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"slow"}}`
	notice     = `{"jsonrpc":"2.0","method":"notifications/initialized"}`
)

// newTestServer has two more tools: one that takes a minute, and one that panics.
func newTestServer(t *testing.T) *Server {
	type answer struct{ Finished bool }
	s := testkit.Must(New(deployment.File{ChainID: 31337}, "test", slog.New(slog.DiscardHandler)))(t)
	s.tools = append(s.tools,
		newTool(about{name: "slow", perMinute: 5}, func(ctx context.Context, _ struct{}) (*answer, error) {
			select {
			case <-time.After(time.Minute):
				return &answer{true}, nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}),
		newTool(about{name: "broken"}, func(context.Context, struct{}) (*answer, error) { panic("a bug") }))
	return s
}

func TestNoLineEndsTheServer(t *testing.T) {
	for name, c := range map[string]struct{ line, want string }{
		"not JSON":           {"not json", `"id":null,"error":{"code":-32700`},
		"cut short":          {`{"jsonrpc":"2.0","id":`, `"code":-32700`},
		"two messages":       {ping + ping, `"code":-32700`},
		"binary":             {"\xff\x00\x1b", `"code":-32700`},
		"a number":           {"5", `"id":null,"error":{"code":-32600`},
		"null":               {"null", `"code":-32600`},
		"no version":         {`{"id":"a","method":"ping"}`, `"id":"a","error":{"code":-32600`},
		"an object as id":    {`{"jsonrpc":"2.0","id":{},"method":"ping"}`, `"id":null,"error":{"code":-32600`},
		"no method":          {`{"jsonrpc":"2.0","id":7}`, `"id":7,"error":{"code":-32600`},
		"an unknown method":  {`{"jsonrpc":"2.0","id":7,"method":"nothing"}`, `"id":7,"error":{"code":-32601`},
		"null parameters":    {`{"jsonrpc":"2.0","id":7,"method":"tools/call","params":null}`, `"id":7,"error"`},
		"too long":           {`"` + strings.Repeat("x", 10*MaxMessage) + `"`, "at most 64 KiB"},
		"the longest":        {strings.Repeat(" ", MaxMessage-len(slowCall)) + slowCall + "\r", "Finished"},
		"blank":              {" \r", ""},
		"from PowerShell":    {"\ufeff" + slowCall + "\r", "Finished"},
		"an id in use":       {slowCall + "\n" + slowCall, "is still being answered"},
		"a panic":            {strings.Replace(slowCall, "slow", "broken", 1), "fault of its own"},
		"an empty batch":     {"[]", `"code":-32600`},
		"a batch":            {"[" + notice + ",5," + slowCall + "]", `}},{"jsonrpc":"2.0","id":2,"result"`},
		"a batch of notices": {"[" + notice + "," + notice + "]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var out strings.Builder
				err := newTestServer(t).ServeStdio(t.Context(), strings.NewReader(initialize+c.line+"\n"+ping), &out)
				lines := strings.Count(out.String(), "\n")
				if err != nil || !strings.Contains(out.String(), c.want) || !strings.Contains(out.String(), pong) || (lines == 2) != (c.want == "") {
					t.Errorf("want %q and a pong; it ended with %v after\n%s", c.want, err, &out)
				}
			})
		})
	}
}

func TestASignalEndsStdioAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		open, client := io.Pipe()
		defer client.Close()
		start := time.Now()
		err := newTestServer(t).ServeStdio(ctx, io.MultiReader(strings.NewReader(initialize+slowCall+"\n"), open), io.Discard)
		if !errors.Is(err, context.DeadlineExceeded) || time.Since(start) > time.Second {
			t.Errorf("it ended after %v with %v", time.Since(start), err)
		}
	})
}
