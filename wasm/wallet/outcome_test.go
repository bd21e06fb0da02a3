//go:build !js

package wallet_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/chain/bind/multicall3"
	"throne/wasm/store"
	"throne/wasm/wallet"
)

const journalKey = "transactions.31337"

// unknownHash is what a wallet returns for a transaction that no node will ever see.
var unknownHash = common.Hash{0xaa}

// strand takes an action to the point where the wallet has returned unknownHash.
func (r *rig) strand(intent wallet.Intent) wallet.Transaction {
	r.t.Helper()
	r.provider.reply(send, unknownHash)
	r.run(intent)
	return r.await(wallet.Waiting).Transaction
}

// sendThen broadcasts, and then answers something other than the hash.
func (r *rig) sendThen(result any, failure error) answer {
	return func(params json.RawMessage) (any, error) {
		_, err := r.provider.behave(send, params)
		return result, cmp.Or(err, failure)
	}
}

func TestRevertedTransactionIsNeverDone(t *testing.T) {
	r := newRig(t)
	r.mine(alice, r.node.WETH, 5, nil)
	release := r.provider.hold(t, send)
	r.run(r.withdraw(5))
	tx := r.await(wallet.Signing).Transaction
	r.mine(alice, r.node.WETH, 0, append(selector("withdraw(uint256)"), wallet.NumberTopic(1).Bytes()...))
	release()
	wantError(t, r.await(wallet.Failed).Err, "you hold less than that. The transaction reverted")
	if ended := r.ended(); ended.ID != tx.ID || ended.Status != wallet.Reverted {
		t.Errorf("ended as %s", ended.Status)
	}
}

func TestSuccessWithoutOurEventIsNotDone(t *testing.T) {
	r := newRig(t)
	r.provider.reply(send, r.mine(bob, r.node.WETH, 5, nil))
	r.run(r.deposit(5))
	wantError(t, r.await(wallet.Failed).Err, "did not perform this action")
}

func TestSpedUpTransactionEndsUnderItsNewHash(t *testing.T) {
	r := newRig(t)
	tx := r.strand(r.deposit(5))
	replacement := r.mine(alice, tx.To, 5, tx.Data)
	if got := r.await(wallet.Done).Transaction.Hash; got != replacement {
		t.Errorf("links to %s, want %s", got, replacement)
	}
	r.wantSends(1)
}

func TestOneWronglyEmptyReplyDoesNotPassASpedUpTransactionForCancelled(t *testing.T) {
	r := newRig(t)
	tx := r.strand(r.deposit(5))
	r.proxy.Fail(rpcdouble.BadGateway) // so that the next search is of the replacement's block
	r.mine(alice, tx.To, 5, tx.Data)
	r.proxy.FailNext(rpcdouble.EmptyLogs)
	r.proxy.Heal()
	r.await(wallet.Done)
}

func TestCancelledTransactionNeverShowsSuccess(t *testing.T) {
	for name, replace := range map[string]func(*rig, wallet.Transaction){
		"a self-send":    func(r *rig, _ wallet.Transaction) { r.mine(alice, alice, 0, nil) },
		"another amount": func(r *rig, tx wallet.Transaction) { r.mine(alice, tx.To, 6, tx.Data) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			replace(r, r.strand(r.deposit(5)))
			wantError(t, r.await(wallet.Failed).Err, "cancelled or replaced")
			r.wantSends(1)
		})
	}
}

func TestReplacedIsTakenBackIfTheNonceWasGuessedWrongly(t *testing.T) {
	r := newRig(t)
	tx := r.strand(r.deposit(5))
	r.mine(alice, bob, 1, nil) // was queued in the wallet before ours
	r.await(wallet.Failed)
	hash := r.mine(alice, tx.To, 5, tx.Data)
	r.latest("the correction", func(tx *wallet.Transaction) bool { return tx.Status == wallet.Confirmed && tx.Hash == hash })
	r.await(wallet.Done)
}

func TestARetryWarnsWhenTheReplacedOneTurnsUp(t *testing.T) {
	r := newRig(t)
	tx := r.strand(r.deposit(5))
	r.mine(alice, bob, 1, nil)
	r.await(wallet.Failed)
	r.Retry()
	review := r.await(wallet.Reviewing).Review
	r.mine(alice, tx.To, 5, tx.Data)
	r.latest("the correction", func(tx *wallet.Transaction) bool { return tx.Status == wallet.Confirmed })
	r.Confirm(review)
	if !r.await(wallet.Reviewing).Review.Duplicate {
		t.Error("no warning against sending it twice")
	}
	r.wantSends(1)
}

func TestACancelledTransactionLeavesTheEventToItsSpedUpRetry(t *testing.T) {
	r := newRig(t)
	tx := r.strand(r.deposit(5))
	r.mine(alice, alice, 0, nil)
	r.await(wallet.Failed)
	r.hidden.Store(true) // so that the cancelled one, long overdue for its poll, sees the event first
	r.provider.reply(send, common.Hash{0xbb})
	r.timer.Skip(time.Minute)
	r.Retry()
	r.accept()
	r.await(wallet.Waiting)
	hash := r.mine(alice, tx.To, 5, tx.Data)
	r.hidden.Store(false)
	if got := r.await(wallet.Done).Transaction.Hash; got != hash {
		t.Errorf("links to %s, want %s", got, hash)
	}
}

func TestUnminedTransactionIsOverdueNotFailed(t *testing.T) {
	r := newRig(t)
	r.strand(r.deposit(5))
	for range 6 { // others' events, more than one search looks at
		r.mine(bob, r.node.WETH, 5, selector("deposit()"))
	}
	r.timer.Skip(time.Minute)
	tx := r.latest("it to be overdue", func(tx *wallet.Transaction) bool { return tx.Overdue })
	if !tx.Open() || !strings.HasPrefix(tx.Explanation(), "not confirmed yet") {
		t.Errorf("%s: %s", tx.Status, tx.Explanation())
	}

	r.Close()
	r.Start(r.deposit(5))
	if !r.await(wallet.Reviewing).Review.Duplicate {
		t.Error("no warning against sending it twice")
	}
	r.wantSends(1)
}

func TestWarningStaysWhenTheFirstGoesThroughDuringTheSecondsChecks(t *testing.T) {
	r := newRig(t)
	tx := r.strand(r.deposit(5))
	r.Close()
	firstEnded := make(chan struct{})
	r.Start(r.deposit(5, func(*wallet.Plan) { <-firstEnded }))
	r.mine(alice, tx.To, 5, tx.Data)
	r.ended()
	close(firstEnded)
	if !r.await(wallet.Reviewing).Review.Duplicate {
		t.Error("no warning against sending it twice")
	}

	r.Close()
	r.Start(r.deposit(5))
	if r.await(wallet.Reviewing).Review.Duplicate {
		t.Error("a warning against doing it again on purpose")
	}
}

func TestUnansweredRequestIsForgottenAfterADay(t *testing.T) {
	r := newRig(t)
	r.provider.hold(t, send)
	r.run(r.deposit(5))
	r.await(wallet.Signing)
	for _, want := range []int{1, 0} {
		r.timer.Skip(13 * time.Hour)
		r.reload()
		if list, _ := r.Transactions(); len(list) != want {
			t.Errorf("%d transactions, want %d", len(list), want)
		}
	}
}

func TestSearchGetsPastOtherPeoplesEvents(t *testing.T) {
	r := newRig(t)
	r.hidden.Store(true)
	tx := r.strand(r.deposit(5, func(p *wallet.Plan) { p.Proof.Topics[1] = common.Hash{} }))
	for range 9 {
		r.mine(bob, tx.To, 5, tx.Data)
	}
	ours := r.mine(alice, tx.To, 5, tx.Data)
	for _, request := range r.proxy.Requests() {
		if request.Has("eth_getTransactionReceipt") {
			t.Fatal("a hidden tab polled")
		}
	}
	r.hidden.Store(false)
	if got := r.await(wallet.Done).Transaction.Hash; got != ours {
		t.Errorf("took %s for ours", got)
	}
}

func TestOneEventProvesOneAction(t *testing.T) {
	r := newRig(t)
	r.strand(r.deposit(5))
	r.Close()
	r.provider.next(send, r.sendThen(nil, wallet.ParseError([]byte(`"timeout"`))))
	r.run(r.deposit(5))
	hash := r.await(wallet.Done).Transaction.Hash
	eventually(t, "both to end", func() bool { list, _ := r.Transactions(); return !list[1].Open() })
	if list, _ := r.Transactions(); list[1].Status != wallet.Replaced {
		t.Errorf("the first ended as %s under %s; the second is %s", list[1].Status, list[1].Hash, hash)
	}
}

// Multicall3 stands in for a Safe: a contract account whose calls someone else's transaction executes.
func TestSafeTransactionEndsWhenItIsExecuted(t *testing.T) {
	for name, script := range map[string]func(*rig){
		"a hash of its own": func(r *rig) { r.provider.reply(send, unknownHash) },
		"no answer":         func(r *rig) { r.provider.hold(r.t, send) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			safe := r.node.Deployment.Multicall3
			r.provider.with(func() { r.provider.accounts[0] = safe })
			r.provider.emit("accountsChanged", `["`+safe.Hex()+`"]`)
			script(r)
			r.run(r.approve(5))
			r.polls("eth_getBlockByNumber", 4)
			tx := r.latest("the entry", (*wallet.Transaction).Open)
			if !strings.Contains(tx.Explanation(), "smart account") || r.sentRequest().Gas != nil {
				t.Errorf("%q, gas %v", tx.Explanation(), r.sentRequest().Gas)
			}

			r.reload()
			execute := multicall3.At(safe).Aggregate3([]multicall3.Call3{{Target: tx.To, CallData: tx.Data}})
			hash := r.mine(bob, safe, 0, execute.Data)
			if ended := r.ended(); ended.Status != wallet.Confirmed || ended.Hash != hash {
				t.Errorf("ended as %s under %s", ended.Status, ended.Hash)
			}
			r.wantSends(1)
		})
	}
}

func TestDelegatedAccountIsNoMultisig(t *testing.T) {
	r := newRig(t)
	testkit.Check(t, r.node.SetCode(t.Context(), alice, append([]byte{0xef, 0x01, 0x00}, bob[:]...)))
	if r.strand(r.deposit(5)).ContractAccount {
		t.Error("an EIP-7702 account was taken for a contract")
	}
}

func TestErrorAfterABroadcastIsUncertainAndThenDone(t *testing.T) {
	for _, failure := range []error{
		wallet.ParseError([]byte(`{"code":-32002,"message":"request timed out"}`)),
		wallet.ParseError([]byte(`{"code":-32002,"message":"context deadline exceeded"}`)),
		wallet.ParseError([]byte(`{"code":4900,"message":"Disconnected"}`)),
		wallet.ParseError([]byte(`null`)),
		nil, // a result that is no hash
	} {
		t.Run(fmt.Sprint(failure), func(t *testing.T) {
			r := newRig(t)
			r.hidden.Store(true)
			r.provider.next(send, r.sendThen(true, failure))
			r.run(r.deposit(5))
			r.await(wallet.Uncertain)
			r.hidden.Store(false)
			r.await(wallet.Done)
			r.wantSends(1)
			r.wantWrapped(alice, 5)
		})
	}
}

func TestPendingTransactionSurvivesAReloadAndAnOutage(t *testing.T) {
	r := newRig(t)
	r.rpc("evm_setAutomine", false)
	r.run(r.deposit(5))
	sent := r.await(wallet.Waiting).Transaction

	r.reload()
	r.session.Disconnect()
	r.proxy.Fail(rpcdouble.Null)
	r.polls("eth_getTransactionReceipt", 3)
	r.latest("it to stay pending", func(tx *wallet.Transaction) bool { return tx.Status == wallet.Pending })
	r.rpc("evm_mine")
	r.proxy.Heal()
	if ended := r.ended(); ended.Status != wallet.Confirmed || ended.Hash != sent.Hash {
		t.Errorf("ended as %s under %s", ended.Status, ended.Hash)
	}
	r.wantSends(1)
}

func TestClosingTheDialogDoesNotLoseWhatIsThenSigned(t *testing.T) {
	r := newRig(t)
	release := r.provider.hold(t, send)
	r.run(r.deposit(5))
	r.await(wallet.Signing)
	r.Close()
	release()
	if ended := r.ended(); ended.Status != wallet.Confirmed || r.State().Stage != wallet.Idle {
		t.Errorf("ended as %s at stage %d", ended.Status, r.State().Stage)
	}
}

func TestTabsShareTheirTransactions(t *testing.T) {
	r := newRig(t)
	r.Start(r.deposit(5))
	first, review := r.Flow, r.await(wallet.Reviewing).Review
	r.leave = func() {}
	r.reload()
	r.strand(r.deposit(5))

	r.Flow = first
	r.Confirm(review)
	if state := r.await(wallet.Reviewing); !state.Review.Duplicate || state.Notice == "" {
		t.Errorf("duplicate %v, notice %q", state.Review.Duplicate, state.Notice)
	}
	r.wantSends(1)
}

func TestBrokenStorageCostsOnlyTheMemory(t *testing.T) {
	r := newRig(t)
	r.storage = brokenStore{}
	r.reload()
	r.run(r.deposit(5))
	r.await(wallet.Done)
	if list, unsaved := r.Transactions(); len(list) != 1 || !unsaved {
		t.Errorf("%d transactions, unsaved %v", len(list), unsaved)
	}
}

func TestTamperedStorageIsDroppedEntryByEntry(t *testing.T) {
	r := newRig(t)
	r.run(r.deposit(5))
	r.await(wallet.Done)
	var stored []json.RawMessage
	testkit.Check(t, store.Load(r.storage, journalKey, 1, &stored))
	good := string(stored[0])
	altered := func(from, to string) string {
		if !strings.Contains(good, from) {
			t.Fatalf("the stored entry has no %s: %s", from, good)
		}
		return strings.Replace(strings.Replace(good, `"id":"`, `"id":"x`, 1), from, to, 1)
	}
	for _, bad := range []string{
		`7`, `null`, `{}`, good,
		altered(`"confirmed"`, `"paid"`),
		altered(`"hash":"0x`, `"hash":"javascript:`),
		altered(`"value":"5"`, `"value":"-5"`),
		altered(`"topics":`, `"other":`),
	} {
		testkit.Check(t, r.storage.Set(journalKey, `{"version":1,"value":[`+good+`,`+bad+`]}`))
		r.reload()
		if list, _ := r.Transactions(); len(list) != 1 || list[0].Title != "Wrap" {
			t.Errorf("with %s: %+v", bad, list)
		}
	}
	r.wantSends(1)

	list, _ := r.Transactions()
	r.Forget(list[0].ID)
	r.reload()
	if list, _ := r.Transactions(); len(list) != 0 {
		t.Errorf("a forgotten entry came back: %v", list)
	}
}

func TestListKeepsOpenTransactionsBeforeFinishedOnes(t *testing.T) {
	r := newRig(t)
	r.hidden.Store(true)
	open := r.strand(r.deposit(5))
	entries := []wallet.Transaction{open}
	for i := range 29 {
		finished := open
		finished.ID, finished.Status = fmt.Sprint(i), wallet.Reverted
		entries = append(entries, finished)
	}
	testkit.Check(t, store.Save(r.storage, journalKey, 1, entries))
	r.reload()
	r.strand(r.deposit(6))
	if list, _ := r.Transactions(); len(list) != 30 || list[29].ID != open.ID || list[28].ID != "1" {
		t.Errorf("%d entries, the oldest %s and %s", len(list), list[29].ID, list[28].ID)
	}
}
