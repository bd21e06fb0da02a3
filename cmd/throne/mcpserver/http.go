package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Path is where the Streamable HTTP endpoint is.
const Path = "/mcp"

const readTimeout = 10 * time.Second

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

// Serve answers over stateless Streamable HTTP until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s.handler(&limiter{now: time.Now}), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: readTimeout, IdleTimeout: time.Minute, MaxHeaderBytes: MaxMessage,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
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
		if seconds, err := limits.admit(r.RemoteAddr, "requests", requestsPerMinute); err != nil {
			w.Header().Set("Retry-After", strconv.Itoa(seconds))
			http.Error(w, err.Error(), http.StatusTooManyRequests)
			return
		}
		protocol.ServeHTTP(w, r)
	})
	return http.NewCrossOriginProtection().Handler(mux)
}
