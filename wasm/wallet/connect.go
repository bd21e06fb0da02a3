package wallet

import (
	"context"
	"time"
)

const (
	// stallAfter is how long a prompt may go unanswered before the user is told to open the wallet.
	stallAfter = 5 * time.Second
	// unlockPoll is how often a stalled wallet is asked whether it has been approved meanwhile.
	unlockPoll = 2 * time.Second
)

// Connect asks the wallet with this ID for an account. An approval counts however late it comes.
// A second call does nothing while the first is still likely to be answered.
func (s *Session) Connect(id string) {
	var link context.Context
	var w Wallet
	s.update(context.Background(), func(state *SessionState) {
		found := state.find(id)
		if found == nil || state.Asking == id && !state.Stalled {
			return
		}
		w = *found
		if state.Asking == id {
			link = s.link // keep listening for the answer to the first request
			return
		}
		link = s.relink()
		state.Asking = id
		if w.Remote { // a phone may unload this page while its user is in the wallet
			s.remember(w)
		}
		go s.awaitUnlock(link, w)
	})
	if link != nil {
		go s.requestAccounts(link, w)
	}
}

func (s *Session) requestAccounts(link context.Context, w Wallet) {
	accounts, err := ask(link, w, "eth_requestAccounts")
	if err == nil && s.setAccounts(link, w, accounts) {
		return
	}
	s.update(link, func(state *SessionState) {
		switch {
		case state.Connected: // an earlier request was approved meanwhile
			return
		case isRequestOpen(err):
			state.Stalled = true
			return
		case err == nil:
			err = errNoAccount
		case lacksChain(err):
			err = &SwitchError{s.ChainName(), errLacksChain}
		case isRefusal(err):
			err = errNotConnected
		}
		if s.relink(); w.Remote {
			s.forget()
		}
		state.Err = advise(err)
	})
}

// awaitUnlock covers the wallets that settle no promise and emit no event once they are unlocked.
func (s *Session) awaitUnlock(link context.Context, w Wallet) {
	s.follow(link, w)
	for delay := stallAfter; s.config.Timer.Sleep(link, delay) == nil && s.State().Asking == w.ID; delay = unlockPoll {
		if !s.State().Stalled {
			s.update(link, func(state *SessionState) { state.Stalled = state.Asking == w.ID })
		}
		if accounts, err := askQuietly(link, w, "eth_accounts"); err == nil && string(accounts) != "[]" {
			s.setAccounts(link, w, accounts)
		}
	}
}
