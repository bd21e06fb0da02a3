// Package chain reads an EVM chain over JSON-RPC, from nodes that throttle, lag, forget and lie.
//
// A Batch is read at one block in one request. A Client retries, fails over, and refuses any reply
// that comes from another chain or from a block older than one it has already seen.
package chain

import (
	"context"
	"encoding/json"
	"time"
)

const (
	// MaxCalls is the most JSON-RPC calls that one request carries. The public RPC throttles more.
	MaxCalls = 8
	// MaxReply is the size, in bytes, past which a reply is refused.
	MaxReply = 8 << 20
)

// Transport POSTs a JSON body. It returns the reply whatever its status, and an error only when
// there is none. It stops reading after MaxReply+1 bytes, and when ctx ends.
type Transport interface {
	Post(ctx context.Context, url string, body []byte) (status int, reply []byte, err error)
}

// Provider is a wallet's EIP-1193 connection, the endpoint of last resort. It returns what the
// wallet rejects with as an *RPCError, and gives up when ctx ends.
type Provider interface {
	Request(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error)
}

// Timer measures and spends time. Except in Clock.Deadline, only differences between values of Now count.
type Timer interface {
	Now() time.Time
	Sleep(ctx context.Context, d time.Duration) error
}

// SystemTimer is the real Timer. Its differences are monotonic: setting the device's clock does not change them.
type SystemTimer struct{}

// Now implements Timer.
func (SystemTimer) Now() time.Time { return time.Now() }

// Sleep implements Timer.
func (SystemTimer) Sleep(ctx context.Context, d time.Duration) error {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
