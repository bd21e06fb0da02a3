package wallet_test

import (
	"errors"
	"testing"

	"throne/wasm/deployment"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

func TestOnlySafesOwnOriginIsASafeButOnTheDemoChain(t *testing.T) {
	demo := deployment.File{ChainID: deployment.DemoChainID}
	for origin, want := range map[string][2]bool{
		"https://app.safe.global":              {true, true},
		"http://127.0.0.1:8080":                {false, true},
		"http://localhost:3000":                {false, true},
		"http://app.safe.global":               {},
		"https://app.safe.global:8443":         {},
		"https://app.safe.global.evil.example": {},
		"https://evil.safe.global":             {},
		"http://127.0.0.1.evil.example":        {},
		"null":                                 {},
		"":                                     {},
	} {
		if got := [2]bool{wallet.IsSafeParent(origin, &robinhood), wallet.IsSafeParent(origin, &demo)}; got != want {
			t.Errorf("%q is a Safe on 4663 and on the demo chain: %v, want %v", origin, got, want)
		}
	}
}

func TestASafeTakesOverWithoutBeingRemembered(t *testing.T) {
	storage, safe := &store.Memory{}, newScripted(4663)
	safe.accounts[0] = bob
	v := newVisit(t, storage, newScripted(4663))
	v.Connect("w")
	v.await("the wallet", func(s wallet.SessionState) bool { return s.Connected })
	v.Announce(wallet.Wallet{ID: "safe", Name: "Safe", Safe: true, Provider: safe})
	v.await("the Safe", func(s wallet.SessionState) bool { return s.Account == bob })
	newVisit(t, storage, newScripted(4663)).await("the wallet, outside the frame", func(s wallet.SessionState) bool { return s.Account == alice })
}

func remoteVisit(t *testing.T, storage store.Store, provider *scripted) visit {
	v := visit{wallet.NewSession(wallet.SessionConfig{Deployment: &robinhood, Store: storage, Timer: hasty()}), t}
	v.Announce(wallet.Wallet{ID: "legacy", Legacy: true, Provider: newScripted(4663)})
	v.Announce(wallet.Wallet{ID: "remote", RDNS: "remote", Remote: true, Provider: provider})
	return v
}

func TestAWalletThatLacksTheChainIsToldApartFromARefusal(t *testing.T) {
	for rejection, lacks := range map[string]bool{
		`{"code":5100,"message":"Unsupported chains."}`: true,
		`{"code":5104}`: true,
		`{"code":5000,"message":"Requested chains are not supported"}`: true,
		`{"code":5000,"message":"User rejected."}`:                     false,
	} {
		storage, provider := &store.Memory{}, newScripted(4663)
		provider.accounts = nil
		provider.reject("eth_requestAccounts", rejection)
		v := remoteVisit(t, storage, provider)
		v.Connect("remote")
		state := v.await("the failure", func(s wallet.SessionState) bool { return s.Err != nil })
		if _, shown := errors.AsType[*wallet.SwitchError](state.Err); shown != lacks {
			t.Errorf("%s reads %q", rejection, state.Err)
		}
		wantError(t, state.Err, map[bool]string{true: "does not have Robinhood Chain", false: "you declined"}[lacks])
		if _, err := storage.Get("wallet"); err == nil || len(state.Wallets) != 2 {
			t.Errorf("the next visit would load WalletConnect, or it displaced a wallet: %v", state.Wallets)
		}
	}
}

func TestAFailureOfTheRelayIsNotPutInTheWalletsMouth(t *testing.T) {
	for message, advice := range map[string]string{
		"WalletConnect is unreachable": "WalletConnect could not be reached",
		"Proposal expired":             "choose WalletConnect again",
	} {
		provider := newScripted(4663)
		provider.accounts = nil
		provider.reject("eth_requestAccounts", `{"message":"`+message+`"}`)
		v := remoteVisit(t, &store.Memory{}, provider)
		v.Connect("remote")
		wantError(t, v.await("the failure", func(s wallet.SessionState) bool { return s.Err != nil }).Err, advice)
	}
}

func TestOnlyARemoteWalletCanShowLinks(t *testing.T) {
	provider := newScripted(4663)
	v := connectedVisit(t, provider)
	eventually(t, "a listener", func() (listening bool) {
		provider.with(func() { listening = provider.handler != nil })
		return listening
	})
	provider.emit("handoffChanged", `{"app":{"name":"x","url":"https://evil.example"}}`)
	if app := v.State().Handoff.App; app != (wallet.AppLink{}) {
		t.Errorf("an injected wallet placed %v", app)
	}
}
