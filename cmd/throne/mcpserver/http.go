package mcpserver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"throne/cmd/throne/internal/serving"
)

// Where the endpoints are.
const (
	Path    = "/mcp" // Streamable HTTP
	SSEPath = "/sse"
)

const (
	requestsPerMinute = 60
	exchangeTimeout   = serving.TransferTimeout + callTimeout + serving.TransferTimeout
)

// Listen opens HOST:PORT. Without a host it is loopback, so that no server is public by accident.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	return serving.Listen(ctx, address)
}

// Serve answers over stateless Streamable HTTP and over SSE until ctx ends, and then lets the calls under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	return serving.Serve(ctx, listener, s.handler(ctx, new(serving.Limiter)), exchangeTimeout)
}

// handler closes its streams when ctx ends.
func (s *Server) handler(ctx context.Context, limits *serving.Limiter) http.Handler {
	session := func(r *http.Request) *mcp.Server {
		return s.session(func(t *tool) error { return limits.Admit(r.RemoteAddr, "calls of "+t.name, 1, t.perMinute) })
	}
	messages := func(protocol http.Handler) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(exchangeTimeout)) // a connection always takes one
			if admitMessages(w, r, limits) {
				protocol.ServeHTTP(w, r)
			}
		}
	}
	sse := mcp.NewSSEHandler(session, &mcp.SSEOptions{MaxRequestBodyBytes: MaxMessage})

	mux := http.NewServeMux()
	mux.Handle(Path, messages(mcp.NewStreamableHTTPHandler(session,
		&mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true, MaxRequestBodyBytes: MaxMessage})))
	mux.Handle("POST "+SSEPath, messages(sse))
	mux.Handle("GET "+SSEPath, &streams{protocol: sse, limits: limits, closing: ctx})
	return http.NewCrossOriginProtection().Handler(mux)
}

// refused reports whether err is a limit's, and if so replies with it.
func refused(w http.ResponseWriter, err error) bool {
	if serving.SetRetryAfter(w, err) {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
	}
	return err != nil
}

// admitMessages counts each message of a request against its client's limit. If it returns false, it has replied.
func admitMessages(w http.ResponseWriter, r *http.Request, limits *serving.Limiter) bool {
	withinLimit := func(messages int) bool {
		return !refused(w, limits.Admit(r.RemoteAddr, "requests", messages, requestsPerMinute))
	}
	if !withinLimit(1) {
		return false
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxMessage))
	_, tooLong := errors.AsType[*http.MaxBytesError](err)
	switch messages, _ := splitBatch(body); {
	case tooLong:
		http.Error(w, errTooLong.Error(), http.StatusRequestEntityTooLarge)
	case errors.Is(err, os.ErrDeadlineExceeded):
		http.Error(w, fmt.Sprintf("a request must arrive within %d s", serving.TransferTimeout/time.Second), http.StatusRequestTimeout)
	case err != nil:
		http.Error(w, "the request was cut short", http.StatusBadRequest)
	case len(messages) > requestsPerMinute:
		http.Error(w, fmt.Sprintf("a batch may hold at most %d messages", requestsPerMinute), http.StatusRequestEntityTooLarge)
	default:
		r.Body = io.NopCloser(bytes.NewReader(body))
		return withinLimit(len(messages) - 1)
	}
	return false
}
