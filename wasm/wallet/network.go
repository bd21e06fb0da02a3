package wallet

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
)

// Some wallets confirm a switch a moment before eth_chainId shows it.
const (
	switchChecks   = 3
	switchInterval = 300 * time.Millisecond
)

var (
	errChainUnknown = errors.New("your wallet did not say which network it is on: reopen it and try again")
	errLacksChain   = errors.New("the wallet lacks the chain")
)

// A SwitchError means that the wallet stayed on another chain. The user may add ours by hand.
type SwitchError struct {
	ChainName string
	// Cause is the wallet's last complaint, or nil if it claimed success.
	Cause error
}

func (e *SwitchError) Error() string {
	message := "your wallet did not switch to " + e.ChainName
	switch {
	case errors.Is(e.Cause, errLacksChain):
		return "your wallet does not have " + e.ChainName + ", so it could not connect: add that network in the wallet, or use another wallet"
	case isRefusal(e.Cause):
		return "you declined the switch to " + e.ChainName + " in your wallet, so nothing was sent"
	case e.Cause != nil:
		message += " (" + e.Cause.Error() + ")"
	}
	return message + ": select or add that network in the wallet yourself, then try again"
}

func (e *SwitchError) Unwrap() error { return e.Cause }

// ChainName names the chain that the site runs on.
func (s *Session) ChainName() string {
	if name := s.config.Deployment.ChainName; name != "" {
		return name
	}
	return "chain " + strconv.FormatUint(s.config.Deployment.ChainID, 10)
}

// SwitchChain asks the wallet to select the site's chain, adding it if need be.
func (s *Session) SwitchChain() {
	link, w, err := s.linked()
	if err != nil {
		return
	}
	s.update(link, func(state *SessionState) { state.Err = nil })
	go func() {
		err := s.ensureChain(link, link, w)
		s.update(link, func(state *SessionState) { state.Err = err })
	}()
}

// ensureChain returns nil once the wallet has said that it is on our chain. The user may also get it
// there by hand, while a prompt goes unanswered for good.
func (s *Session) ensureChain(ctx, link context.Context, w Wallet) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answered := make(chan error, 1)
	go func() { answered <- s.promptSwitch(ctx, link, w) }()
	for {
		state, changed := s.watch()
		if state.ChainID == s.config.Deployment.ChainID && s.arrives(link, w) {
			return nil
		}
		select {
		case err := <-answered:
			return err
		case <-ctx.Done():
			return ctx.Err()
		case <-changed:
		}
	}
}

func (s *Session) promptSwitch(ctx, link context.Context, w Wallet) error {
	// "Unknown chain" takes too many forms to match, one of them a plain success, so any switch that
	// has no effect leads to adding. Adding need not select the chain, hence the second switch.
	target := map[string]any{"chainId": hexutil.EncodeUint64(s.config.Deployment.ChainID)}
	var cause error
	for _, method := range [...]string{"wallet_switchEthereumChain", "wallet_addEthereumChain", "wallet_switchEthereumChain"} {
		adding, param := method == "wallet_addEthereumChain", target
		if adding {
			param = s.chainParameter()
		}
		_, cause = ask(ctx, w, method, param)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case isRequestOpen(cause):
			return errRequestOpen
		case isRefusal(cause), adding && cause != nil:
			return &SwitchError{s.ChainName(), cause}
		case cause == nil && s.arrives(link, w):
			return nil
		}
	}
	return &SwitchError{s.ChainName(), cause}
}

func (s *Session) arrives(link context.Context, w Wallet) bool {
	for check := 1; ; check++ {
		if id, _ := s.readChain(link, w); id == s.config.Deployment.ChainID {
			return true
		}
		if check == switchChecks || s.config.Timer.Sleep(link, switchInterval) != nil {
			return false
		}
	}
}

// chainParameter is the argument of wallet_addEthereumChain (EIP-3085).
func (s *Session) chainParameter() map[string]any {
	file := s.config.Deployment
	param := map[string]any{
		"chainId":        hexutil.EncodeUint64(file.ChainID),
		"chainName":      s.ChainName(),
		"nativeCurrency": json.RawMessage(`{"name":"Ether","symbol":"ETH","decimals":18}`),
		"rpcUrls":        file.RPCURLs,
	}
	if file.ExplorerURL != "" {
		param["blockExplorerUrls"] = []string{file.ExplorerURL}
	}
	return param
}

// readChain asks the wallet for its chain, because a switch does not always emit an event.
func (s *Session) readChain(link context.Context, w Wallet) (uint64, error) {
	payload, err := askQuietly(link, w, "eth_chainId")
	id, ok := parseChainID(payload)
	if !ok {
		id, err = 0, cmp.Or(advise(err), errChainUnknown)
	}
	if s.State().ChainID != id {
		s.update(link, func(state *SessionState) { state.ChainID = id })
	}
	return id, err
}

// parseChainID accepts every form seen in wallets: "0x1237", 4663, "4663", "eip155:4663" and
// {"chainId": any of those}.
func parseChainID(payload json.RawMessage) (uint64, bool) {
	var object struct {
		ChainID json.RawMessage `json:"chainId"`
	}
	if json.Unmarshal(payload, &object) == nil {
		payload = object.ChainID
	}
	digits := strings.TrimPrefix(strings.ToLower(strings.Trim(string(payload), `" `)), "eip155:")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "0x"); ok {
		digits, base = hex, 16
	}
	id, err := strconv.ParseUint(digits, base, 64)
	return id, err == nil && id != 0
}
