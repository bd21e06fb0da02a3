package wallet

import (
	"context"
	"encoding/json"
	"errors"

	"throne/wasm/chain"
)

// lend keeps the connected wallet as the client's endpoint of last resort while it is on our chain.
// A demo wallet is no help: it uses the client's own first URL. A remote one and a Safe answer no reads.
func (s *Session) lend(ctx context.Context, client *chain.Client) {
	for lent := ""; ctx.Err() == nil; {
		state, changed := s.watch()
		usable := ""
		if state.ChainID == client.ChainID() && state.Wallet.injected() {
			usable = state.Wallet.ID
		}
		if usable != lent {
			var provider chain.Provider
			if lent = usable; lent != "" {
				provider = reader{state.Wallet.Provider}
			}
			client.SetWallet(provider)
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// reader is a wallet as package chain wants it.
type reader struct{ provider Provider }

func (r reader) Request(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	result, err := r.provider.Request(ctx, method, params)
	var rejection *Error
	if errors.As(err, &rejection) {
		return nil, rejection.rpcError()
	}
	return result, err
}
