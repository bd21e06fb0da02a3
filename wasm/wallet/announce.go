package wallet

import (
	"context"
	"slices"
	"strings"

	"throne/wasm/text"
)

const (
	maxWallets    = 32
	maxNameLength = 40
	maxIconSize   = 256 << 10
)

// OnRescan sets how to look again for wallets that were injected late.
func (s *Session) OnRescan(rescan func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rescan = rescan
}

func (s *Session) lookForWallets() {
	s.mu.Lock()
	rescan := s.rescan
	s.mu.Unlock()
	if rescan != nil {
		rescan()
	}
}

// Announce offers a wallet. If it is the one used last time, it is reconnected without a prompt.
func (s *Session) Announce(w Wallet) {
	if w.Name = text.Safe(w.Name, maxNameLength); w.Name == "" {
		w.Name = "Unnamed wallet"
	}
	if !strings.HasPrefix(strings.TrimSpace(w.Icon), "data:image/") || len(w.Icon) > maxIconSize {
		w.Icon = ""
	}
	var link context.Context
	s.update(context.Background(), func(state *SessionState) {
		// Some wallets make up a new uuid, and perhaps a new provider, each time that they are asked.
		if i := slices.IndexFunc(state.Wallets, w.isSameAs); i >= 0 {
			state.Wallets = slices.Clone(state.Wallets)
			state.Wallets[i].Provider = w.Provider
			return
		}
		if len(state.Wallets) == maxWallets || state.find(w.ID) != nil {
			return
		}
		announced := !w.Legacy && w.injected()
		state.Wallets = append(slices.DeleteFunc(slices.Clone(state.Wallets), func(old Wallet) bool {
			return announced && old.Legacy && old.ID != state.Wallet.ID && old.ID != state.Asking
		}), w)
		if w.Safe || w.RDNS != "" && w.RDNS == s.choice {
			link = s.relink()
		}
	})
	if link != nil {
		s.follow(link, w)
		go s.readAccounts(link, w)
	}
}

func (w Wallet) isSameAs(other Wallet) bool {
	return w.RDNS != "" && w.RDNS == other.RDNS && w.Name == other.Name
}

func (state *SessionState) find(id string) *Wallet {
	for i := range state.Wallets {
		if state.Wallets[i].ID == id {
			return &state.Wallets[i]
		}
	}
	return nil
}
