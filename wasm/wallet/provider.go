// Package wallet holds the EIP-1193 session and the life of a transaction.
//
// A Session knows which wallet, account and chain the visitor is using. A Flow takes an Intent through
// review, signature and confirmation, and remembers what is pending across reloads. Methods that a
// button calls return at once and work in goroutines; a callback then reports each change.
package wallet

import (
	"context"
	"encoding/json"
	"time"
)

// Provider is an EIP-1193 wallet.
type Provider interface {
	// Request sends params, a JSON array. What the wallet refuses comes back as an *Error.
	Request(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error)
	// Listen reports accountsChanged, chainChanged, disconnect and handoffChanged until stop is called.
	// The handler must not block.
	Listen(handler func(event string, payload json.RawMessage)) (stop func())
}

// A Wallet is a Provider with what it says about itself, none of which can be trusted.
type Wallet struct {
	// ID tells wallets apart within one visit (EIP-6963's uuid).
	ID string
	// RDNS recognises the wallet on the next visit.
	RDNS string
	Name string
	// Icon is a data: URI of an image, or empty. It may be shown only through an img element.
	Icon string
	// Legacy marks window.ethereum, which is offered only while no wallet announces itself.
	Legacy bool
	// Demo marks an unlocked account of the demo chain.
	Demo bool
	// Remote marks WalletConnect, which reaches a wallet elsewhere through a relay.
	Remote bool
	// Safe marks the Safe that frames this page. It is connected as soon as it is announced.
	Safe     bool
	Provider Provider
}

// injected reports whether the wallet is part of this browser.
func (w *Wallet) injected() bool { return !w.Demo && !w.Remote && !w.Safe }

// ask sends one request with the given parameters.
func ask(ctx context.Context, w Wallet, method string, params ...any) (json.RawMessage, error) {
	encoded, err := json.Marshal(append([]any{}, params...))
	if err != nil {
		return nil, err
	}
	return w.Provider.Request(ctx, method, encoded)
}

// quietTimeout bounds the requests that a wallet answers without asking its user.
const quietTimeout = 10 * time.Second

func askQuietly(ctx context.Context, w Wallet, method string) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, quietTimeout)
	defer cancel()
	result, err := ask(ctx, w, method)
	if err != nil && ctx.Err() != nil {
		err = errSilent
	}
	return result, err
}
