package wallet

import (
	"cmp"
	"context"
	"encoding/json"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/store"
)

const (
	// choiceKey holds the RDNS of the wallet to reconnect to, without a prompt, on the next visit.
	choiceKey     = "wallet"
	choiceVersion = 1
)

// SessionConfig wires a Session.
type SessionConfig struct {
	Deployment *deployment.File
	Store      store.Store
	// OnChange runs after each change of State, on any goroutine. It must not block. Optional.
	OnChange func()
	// Timer paces polls and hints; chain.SystemTimer if nil.
	Timer chain.Timer
}

// SessionState is what a Session knows at one moment.
type SessionState struct {
	Wallets []Wallet
	// Wallet and Account are set while Connected.
	Connected bool
	Wallet    Wallet
	Account   common.Address
	// ChainID is the wallet's chain, or zero while that is unknown.
	ChainID    uint64
	WrongChain bool

	// Asking is the ID of the wallet whose answer to Connect is awaited. Stalled says that the wallet
	// is probably locked or its window closed, so that the user has to open it.
	Asking  string
	Stalled bool
	Handoff Handoff
	// Err is why the last Connect or SwitchChain failed.
	Err error
}

// A Session follows the visitor's wallets, account and chain. It is safe for concurrent use.
type Session struct {
	config SessionConfig

	mu      sync.Mutex
	state   SessionState
	changed chan struct{} // closed and replaced by every update
	rescan  func()
	// link ends when the user turns to another wallet or disconnects; late answers are then ignored.
	link   context.Context
	unlink context.CancelFunc
	// choice is the remembered RDNS until that wallet has been tried or the user has chosen anew.
	choice string
}

// NewSession starts with no wallets: Announce adds them.
func NewSession(config SessionConfig) *Session {
	if config.Timer == nil {
		config.Timer = chain.SystemTimer{}
	}
	s := &Session{config: config, changed: make(chan struct{})}
	if store.Load(config.Store, choiceKey, choiceVersion, &s.choice) != nil {
		s.choice = ""
	}
	return s
}

// State returns a copy of the session's state.
func (s *Session) State() SessionState {
	state, _ := s.watch()
	return state
}

// Account returns the connected account, if there is one.
func (s *Session) Account() (common.Address, bool) {
	state := s.State()
	return state.Account, state.Connected
}

// watch also returns a channel that closes when the state changes.
func (s *Session) watch() (SessionState, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.state
	state.WrongChain = state.Connected && state.ChainID != 0 && state.ChainID != s.config.Deployment.ChainID
	return state, s.changed
}

// update applies change unless ctx has ended.
func (s *Session) update(ctx context.Context, change func(*SessionState)) {
	s.mu.Lock()
	if ctx.Err() != nil {
		s.mu.Unlock()
		return
	}
	change(&s.state)
	close(s.changed)
	s.changed = make(chan struct{})
	s.mu.Unlock()
	if s.config.OnChange != nil {
		s.config.OnChange()
	}
}

// relink drops the current wallet and returns the context of the next. The caller holds s.mu.
func (s *Session) relink() context.Context {
	if s.unlink != nil {
		s.unlink()
	}
	s.link, s.unlink = context.WithCancel(context.Background())
	s.state = SessionState{Wallets: s.state.Wallets}
	s.choice = ""
	return s.link
}

// Disconnect forgets the wallet, or stops waiting for one. Only a remote one is told: revoking a permission can hang.
func (s *Session) Disconnect() {
	s.update(context.Background(), func(state *SessionState) {
		if w := state.find(cmp.Or(state.Wallet.ID, state.Asking)); w != nil && w.Remote {
			go func() { _, _ = askQuietly(context.Background(), *w, "wallet_disconnect") }()
		}
		s.relink()
		s.forget()
	})
}

// follow applies the wallet's events for as long as it is linked. An account that appears connects,
// which is how unlocking the wallet, or approving long after the prompt, takes effect.
func (s *Session) follow(link context.Context, w Wallet) {
	stop := w.Provider.Listen(func(event string, payload json.RawMessage) {
		switch event {
		case "accountsChanged":
			s.setAccounts(link, w, payload)
		case "handoffChanged":
			s.setHandoff(link, w, payload)
		case "chainChanged":
			if id, ok := parseChainID(payload); ok {
				s.update(link, func(state *SessionState) { state.ChainID, state.Err = id, nil })
				return
			}
			fallthrough
		case "disconnect": // the wallet lost its node, often for a moment; the account stands
			go func() { _, _ = s.readChain(link, w) }()
		}
	})
	context.AfterFunc(link, stop)
}

// readAccounts asks, without a prompt, which account the wallet shares now.
func (s *Session) readAccounts(link context.Context, w Wallet) {
	if accounts, err := askQuietly(link, w, "eth_accounts"); err == nil {
		s.setAccounts(link, w, accounts)
	}
}

// setAccounts takes the first of a wallet's accounts. None means locked or disconnected.
func (s *Session) setAccounts(link context.Context, w Wallet, payload json.RawMessage) (connected bool) {
	var accounts []common.Address
	connected = json.Unmarshal(payload, &accounts) == nil && len(accounts) > 0 && accounts[0] != common.Address{}
	arrived := false
	s.update(link, func(state *SessionState) {
		if !connected {
			state.Connected, state.Wallet, state.Account = false, Wallet{}, common.Address{}
			if w.Remote && state.Asking == "" { // its session is over, so later visits need not load it
				s.forget()
			}
			return
		}
		if arrived = !state.Connected; arrived {
			state.Asking, state.Stalled, state.Err = "", false, nil
			s.remember(w)
		}
		state.Connected, state.Wallet, state.Account = true, w, accounts[0]
	})
	if arrived {
		go func() { _, _ = s.readChain(link, w) }()
	}
	return connected
}

// linked returns the connected wallet and the context that ends with the connection.
func (s *Session) linked() (context.Context, Wallet, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.state.Connected {
		return nil, Wallet{}, errNoAccount
	}
	return s.link, s.state.Wallet, nil
}

// remember makes the next visit reconnect to a wallet. If storage fails, that visit starts disconnected.
func (s *Session) remember(w Wallet) {
	if !w.Safe { // its frame says when it is there
		_ = store.Save(s.config.Store, choiceKey, choiceVersion, w.RDNS)
	}
}

// forget undoes remember. Without storage nothing was remembered.
func (s *Session) forget() { _ = s.config.Store.Delete(choiceKey) }
