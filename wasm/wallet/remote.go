package wallet

import (
	"context"
	"encoding/json"
)

// WalletConnect's codes for a wallet that has none of the chains asked for.
const (
	codeUnsupportedChains    = 5100
	codeUnsupportedNamespace = 5104
)

// A Handoff leads the visitor to a wallet in another app or on another device. A Remote wallet's provider
// reports it in the event handoffChanged.
type Handoff struct {
	// URI pairs a wallet with this page, while one is awaited. QR is its image, and Links hand it to wallet apps.
	URI, QR string
	Links   []AppLink
	// App, if it is known, brings up the wallet that has a request.
	App AppLink
}

func (s *Session) setHandoff(link context.Context, w Wallet, payload json.RawMessage) {
	var handoff Handoff
	if w.Remote && json.Unmarshal(payload, &handoff) == nil {
		s.update(link, func(state *SessionState) { state.Handoff = handoff })
	}
}

// lacksChain tells a wallet that cannot use our chain from a user who said no, whichever code it chose.
func lacksChain(err error) bool {
	return has(err, codeUnsupportedChains, codeUnsupportedNamespace) || says(err, "unsupported chain", "chains are not supported")
}
