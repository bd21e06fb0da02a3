// Package serving is what the CLI's HTTP servers share: where they listen, how they stop, and each client's limits.
package serving

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// TransferTimeout is how long a request may take to arrive, and its reply to be taken.
const TransferTimeout = 10 * time.Second

const maxHeader = 64 << 10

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

// Serve answers until ctx ends, and then gives the requests under way some time to finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, grace time.Duration) error {
	server := &http.Server{Handler: handler, ReadTimeout: TransferTimeout, IdleTimeout: time.Minute, MaxHeaderBytes: maxHeader}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	finishing, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	return server.Shutdown(finishing)
}
