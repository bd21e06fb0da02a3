//go:build !js

package wallet_test

import (
	"encoding/json"
	"strings"
	"testing"

	"throne/wasm/wallet"
)

func wrapped(message string) string {
	return `{"code":-32603,"message":"Internal JSON-RPC error.","data":{"message":"` + message + `"}}`
}

// outcome waits until the wallet's answer has had its effect.
func (r *rig) outcome() (state wallet.FlowState) {
	r.t.Helper()
	eventually(r.t, "the wallet's answer", func() bool {
		state = r.State()
		return state.Stage == wallet.Failed || state.Stage == wallet.Uncertain || state.Stage == wallet.Reviewing
	})
	r.Close()
	return state
}

func TestAWalletsWordsTellWhetherAnythingWasSent(t *testing.T) {
	r := newRig(t)
	for rejection, want := range map[string]string{
		`{"code":-32603,"message":"Ledger: Blind signing must be enabled"}`: "turn on blind signing",
		`{"code":4001,"message":"Ledger device: Locked device (0x5515)"}`:   "unlock it",
		wrapped("Device is locked"):                                         "unlock it",
		wrapped("Ethereum app closed"):                                      "open it on the device",
		wrapped("Transaction rejected by chain policy"):                     "policy bars this",
		wrapped("nonce too high"):                                           "clear its activity",
		wrapped("intrinsic gas too low"):                                    "leave the limit as it is",
	} {
		r.provider.reject(send, rejection)
		r.run(r.deposit(1))
		if state := r.outcome(); state.Stage != wallet.Failed || !strings.Contains(state.Err.Error(), want) || !strings.Contains(state.Err.Error(), "nothing was sent") {
			t.Errorf("%s: stage %d, %v", rejection, state.Stage, state.Err)
		}
	}
	for _, rejection := range []string{wrapped("request rejected"), `"Declined"`, `{"code":-32000,"message":"Cancelled by user"}`} {
		r.provider.reject(send, rejection)
		r.run(r.deposit(1))
		if state := r.outcome(); !strings.Contains(state.Notice, "You declined") {
			t.Errorf("%s: stage %d, %v", rejection, state.Stage, state.Err)
		}
	}
	if list, _ := r.Transactions(); len(list) != 0 {
		t.Errorf("%d transactions are listed", len(list))
	}
	for _, rejection := range []string{wrapped("nonce too low"), wrapped("already known"), wrapped("context canceled")} {
		r.provider.reject(send, rejection)
		r.run(r.deposit(1))
		if state := r.outcome(); state.Stage != wallet.Uncertain {
			t.Errorf("%s: stage %d, %v", rejection, state.Stage, state.Err)
		}
	}
}

func TestAFailureBehindAClosedDialogIsListedWithItsCause(t *testing.T) {
	for rejection, want := range map[string]struct {
		cause string
		open  bool
	}{
		wrapped("insufficient funds"): {"too little ETH", false},
		`{"code":4001}`:               {"You declined", false},
		wrapped("socket hang up"):     {"socket hang up”. It may have been sent", true},
	} {
		t.Run(want.cause, func(t *testing.T) {
			r, answer := newRig(t), make(chan struct{})
			r.provider.next(send, func(json.RawMessage) (any, error) {
				<-answer
				return nil, wallet.ParseError([]byte(rejection))
			})
			r.run(r.deposit(5))
			r.await(wallet.Signing)
			r.Close()
			close(answer)
			failed := r.latest("the failure", func(tx *wallet.Transaction) bool { return strings.Contains(tx.Explanation(), want.cause) })

			r.reload()
			r.Start(r.deposit(5))
			repeats := r.await(wallet.Reviewing).Review.Duplicate
			if list, _ := r.Transactions(); len(list) != 1 || list[0].Status != failed.Status || failed.Open() != want.open || repeats != want.open {
				t.Errorf("it was %s, and after a reload %+v; a second is a repeat: %t", failed.Status, list, repeats)
			}
		})
	}
}
