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
	"strconv"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Path is where the Streamable HTTP endpoint is.
const Path = "/mcp"

const (
	// transferTimeout is how long a request may take to arrive, and its reply to be taken.
	transferTimeout = 10 * time.Second
	exchangeTimeout = transferTimeout + callTimeout + transferTimeout
)

// Listen opens HOST:PORT. Without a host it is loopback, so that no server is public by accident.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	if port := strings.TrimPrefix(address, ":"); !strings.Contains(port, ":") {
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return nil, fmt.Errorf("%q is neither PORT nor HOST:PORT", address)
		}
		address = "127.0.0.1:" + port
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", address)
}

// Serve answers over stateless Streamable HTTP until ctx ends, and then lets the calls under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s.handler(&limiter{now: time.Now}), ReadTimeout: transferTimeout, IdleTimeout: time.Minute, MaxHeaderBytes: MaxMessage,
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), exchangeTimeout)
	defer cancel()
	return server.Shutdown(grace)
}

func (s *Server) handler(limits *limiter) http.Handler {
	protocol := mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server {
		return s.session(func(t *tool) error {
			_, err := limits.admit(r.RemoteAddr, "calls of "+t.name, t.perMinute)
			return err
		})
	}, &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true, MaxRequestBodyBytes: MaxMessage})

	mux := http.NewServeMux()
	mux.HandleFunc(Path, func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(exchangeTimeout)) // a connection always takes one
		if admitMessages(w, r, limits) {
			protocol.ServeHTTP(w, r)
		}
	})
	return http.NewCrossOriginProtection().Handler(mux)
}

// admitMessages counts each message of a request against its client's limit. If it returns false, it has replied.
func admitMessages(w http.ResponseWriter, r *http.Request, limits *limiter) bool {
	withinLimit := func(messages int) bool {
		seconds, err := limits.admitMany(messages, r.RemoteAddr, "requests", requestsPerMinute)
		if err != nil {
			w.Header().Set("Retry-After", strconv.Itoa(seconds))
			http.Error(w, err.Error(), http.StatusTooManyRequests)
		}
		return err == nil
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
		http.Error(w, fmt.Sprintf("a request must arrive within %d s", transferTimeout/time.Second), http.StatusRequestTimeout)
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
