//go:build !js

package wallet_test

import (
	"bytes"
	"context"
	"errors"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/wallet"
)

func TestReviewedCallIsSentOnceHoweverOftenItIsClicked(t *testing.T) {
	r := newRig(t)
	r.Start(r.deposit(5))
	r.Start(r.deposit(6))
	review := r.await(wallet.Reviewing).Review
	if review.Gas < 21_000 || review.Fee.IsZero() || review.From != alice || review.Duplicate {
		t.Errorf("review %+v", review)
	}
	r.wantSends(0)
	for range 3 {
		r.Confirm(review)
	}
	tx := r.await(wallet.Done).Transaction
	r.Confirm(review)

	r.wantSends(1)
	r.wantWrapped(alice, 5)
	if sent := r.sentRequest(); sent.ChainID != 31337 || uint64(*sent.Gas) <= review.Gas || tx.Status != wallet.Confirmed {
		t.Errorf("sent %+v, status %s", sent, tx.Status)
	}
	eventually(t, "pages to refresh", func() bool { return r.refreshes.Load() == 1 })
}

func TestActionWaitsForAWalletAndGoesOn(t *testing.T) {
	r := newRig(t)
	r.session.Disconnect()
	r.session.OfferDemoWallets(httprpc.Transport{})
	r.Start(r.deposit(5))
	r.await(wallet.Choosing)
	r.session.Connect("demo.Bob")
	r.accept()
	r.await(wallet.Done)
	r.wantWrapped(devchain.Bob, 5)
}

func TestDemoWalletsAreTheNodesAccounts(t *testing.T) {
	r := newRig(t)
	r.session.OfferDemoWallets(httprpc.Transport{})
	for name, want := range map[string]common.Address{
		"Deployer": devchain.Deployer, "Heir": devchain.Heir, "Alice": devchain.Alice, "Bob": devchain.Bob,
		"Carol": devchain.Carol, "Dave": devchain.Dave, "Erin": devchain.Erin, "Trader": devchain.Trader,
		"Newcomer": devchain.Newcomer, "Operator": devchain.Operator,
	} {
		r.session.Connect("demo." + name)
		eventually(t, name, func() bool { return r.session.State().Connected })
		if got, _ := r.session.Account(); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestChecksStopAnActionBeforeTheWalletHearsOfIt(t *testing.T) {
	r := newRig(t)
	multicall := r.node.Deployment.Multicall3
	r.node.Deployment.CodeHashes = map[common.Address]common.Hash{multicall: {1}}
	for want, intent := range map[string]wallet.Intent{
		"you hold less than that":                    r.withdraw(1),
		"there is no contract at " + bob.Hex():       r.deposit(1, func(p *wallet.Plan) { p.To = bob }),
		"is not the code that deployment.json lists": r.deposit(1, func(p *wallet.Plan) { p.Contracts = []common.Address{multicall} }),
		"names no event":                             r.deposit(1, func(p *wallet.Plan) { p.Proof = wallet.Event{} }),
		"lower the amount or add ETH":                r.deposit(1, func(p *wallet.Plan) { p.Value.Lsh(&p.Value, 100) }),
		"the window has closed": func(context.Context, common.Address) (wallet.Plan, error) {
			return wallet.Plan{}, errors.New("the window has closed")
		},
	} {
		r.Start(intent)
		wantError(t, r.await(wallet.Failed).Err, want)
	}
	r.wantSends(0)
}

func TestReviewSaysWhetherTheCodeWasCompared(t *testing.T) {
	r := newRig(t)
	code, err := r.node.Code(t.Context(), r.node.WETH)
	testkit.Check(t, err)
	for _, listed := range []map[common.Address]common.Hash{nil, {r.node.WETH: abi.Keccak(code)}} {
		r.node.Deployment.CodeHashes = listed
		r.Start(r.deposit(1))
		if got := r.await(wallet.Reviewing).Review.Verified; got != (listed != nil) {
			t.Errorf("Verified is %v with %v", got, listed)
		}
		r.Close()
	}
}

func TestMaxLeavesEnoughForGasAndTheWholeBalanceDoesNot(t *testing.T) {
	r := newRig(t)
	balance := amount.New(1e18)
	testkit.Check(t, r.node.SetBalance(t.Context(), alice, balance.ToBig()))
	r.Start(r.deposit(1e18))
	wantError(t, r.await(wallet.Failed).Err, "add ETH")

	spendable := wallet.Spendable(balance)
	r.run(r.deposit(spendable.Uint64()))
	r.await(wallet.Done)
	r.run(r.withdraw(spendable.Uint64()))
	r.await(wallet.Done)
	if dust := wallet.Spendable(amount.New(1)); !dust.IsZero() {
		t.Errorf("%s of one wei is spendable", &dust)
	}
}

func TestUserIsAskedAgainWhenTheSituationChanges(t *testing.T) {
	var changed atomic.Bool
	when := func(edit func(*wallet.Plan)) func(*wallet.Plan) {
		return func(p *wallet.Plan) {
			if p.Lines = []wallet.Line{{Label: "If you lose", Value: "1"}}; changed.Load() {
				edit(p)
			}
		}
	}
	nothing := func(*wallet.Plan) {}
	r := newRig(t)
	for i, c := range []struct {
		notice    string
		edit      func(*wallet.Plan)
		meanwhile func()
	}{
		{"terms changed", func(p *wallet.Plan) { p.Lines[0].Value = "0" }, func() {}},
		{"terms changed", func(p *wallet.Plan) { p.Warnings = []string{"Late."} }, func() {}},
		{"terms changed", func(p *wallet.Plan) { p.Value = amount.New(2) }, func() {}},
		{"out of date", func(p *wallet.Plan) { p.Data = append(p.Data, 1) }, func() { r.timer.Skip(3 * time.Minute) }},
		{"changed account", nothing, func() { r.provider.with(func() { r.provider.accounts[0] = bob }) }}, // with no event
		{"more than doubled", nothing, func() {
			r.rpc("anvil_setNextBlockBaseFeePerGas", hexutil.Uint64(100e9))
			r.rpc("evm_mine")
		}},
	} {
		changed.Store(false)
		r.Start(r.deposit(1, when(c.edit)))
		first := r.await(wallet.Reviewing).Review
		changed.Store(true)
		c.meanwhile()
		r.Confirm(first)
		if state := r.await(wallet.Reviewing); !strings.Contains(state.Notice, c.notice) {
			t.Errorf("notice %q, want %q", state.Notice, c.notice)
		}
		if r.Confirm(first); r.State().Stage != wallet.Reviewing {
			t.Error("consent to the old review carried over")
		}
		r.wantSends(i)
		r.accept()
		r.await(wallet.Done)
	}
}

func TestDriftNeedsNoSecondReviewAndTheReviewedCallIsSigned(t *testing.T) {
	r := newRig(t)
	var plans atomic.Int32
	r.Start(r.deposit(1, func(p *wallet.Plan) {
		n := plans.Add(1)
		p.Data = append(p.Data, byte(n))
		p.Lines = []wallet.Line{{Label: "Quote", Value: strconv.Itoa(int(n))}}
		p.Terms = wallet.Terms{}
	}))
	review := r.await(wallet.Reviewing).Review
	r.Confirm(review)
	r.await(wallet.Done)
	if sent := r.sentRequest(); plans.Load() != 2 || !bytes.Equal(sent.Data, review.Data) {
		t.Errorf("sent %s after %d plans, reviewed %x", sent.Data, plans.Load(), review.Data)
	}
}

func TestCallThatStopsWorkingDuringTheReviewIsNotSent(t *testing.T) {
	r := newRig(t)
	r.mine(alice, r.node.WETH, 5, nil)
	r.Start(r.withdraw(5))
	review := r.await(wallet.Reviewing).Review
	r.mine(alice, review.To, 0, review.Data)
	r.Confirm(review)
	wantError(t, r.await(wallet.Failed).Err, "you hold less than that")
	r.wantSends(0)
}

func TestNothingIsSentOnAnotherChain(t *testing.T) {
	r := newRig(t)
	r.Start(r.deposit(1))
	review := r.await(wallet.Reviewing).Review
	r.provider.with(func() { r.provider.chainID = 1 }) // with no event
	r.provider.reply("wallet_switchEthereumChain", nil)
	r.provider.reply("wallet_switchEthereumChain", nil)
	r.Confirm(review)
	wantError(t, r.await(wallet.Failed).Err, "did not switch")
	r.wantSends(0)

	r.Retry()
	r.accept()
	r.await(wallet.Done)
}

func TestUnansweredSwitchEndsWhenTheUserSwitchesByHand(t *testing.T) {
	r := newRig(t)
	r.provider.with(func() { r.provider.chainID = 1 })
	r.provider.hold(t, "wallet_switchEthereumChain")
	r.Start(r.deposit(1))
	r.await(wallet.Switching)
	r.provider.with(func() { r.provider.chainID = 31337 })
	r.provider.emit("chainChanged", `"0x7a69"`)
	r.accept()
	r.await(wallet.Done)
}

func TestRefusalReturnsToTheReview(t *testing.T) {
	r := newRig(t)
	r.provider.reject(send, `{"code":4001,"message":"User denied transaction signature."}`)
	r.run(r.deposit(1))
	state := r.await(wallet.Reviewing)
	if list, _ := r.Transactions(); !strings.Contains(state.Notice, "You declined") || state.Review.Duplicate || len(list) != 0 {
		t.Errorf("notice %q, transactions %v", state.Notice, list)
	}
	r.wantSends(1)
}

func TestWalletErrorsBeforeABroadcastLeaveNothingPending(t *testing.T) {
	r := newRig(t)
	explain := func(p *wallet.Plan) { p.Explain = chain.Reasons{0x12345678: "too late"}.Explain }
	for rejection, want := range map[string]string{
		`{"code":-32002,"message":"Request already pending"}`: "already has a request open",
		`{"code":4100}`: "has not authorised",
		`{"code":-32000,"message":"insufficient funds for gas * price + value"}`:                   "too little ETH",
		`{"code":-32603,"data":{"message":"max fee per gas less than block base fee"}}`:            "network fee rose",
		`{"code":-32603,"data":{"code":3,"message":"execution reverted","data":"0x12345678"}}`:     "too late",
		`{"message":"execution reverted","data":{"originalError":{"code":3,"data":"0x12345678"}}}`: "too late",
	} {
		r.provider.reject(send, rejection)
		r.run(r.deposit(1, explain))
		wantError(t, r.await(wallet.Failed).Err, want)
		if list, _ := r.Transactions(); len(list) != 0 {
			t.Errorf("%s left %v", rejection, list)
		}
	}
}

func TestApprovalIsNotAskedForTwiceByALaggingNode(t *testing.T) {
	r := newRig(t)
	testkit.Check(t, r.node.Mine(t.Context(), 2*rpcdouble.LagBlocks))
	r.Start(func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		if r.State().Step == 2 {
			r.proxy.FailNext(rpcdouble.Lag, rpcdouble.Lag)
		}
		allowance, err := chain.Get(ctx, r.client, erc20.At(r.node.WETH).Allowance(from, bob))
		if err != nil {
			return wallet.Plan{}, err
		}
		if !allowance.IsZero() {
			return r.deposit(5)(ctx, from)
		}
		plan, err := r.approve(5)(ctx, from)
		plan.More = true
		return plan, err
	})
	r.accept()
	second := r.await(wallet.Reviewing)
	if second.Step != 2 || second.Review.Title != "Wrap" {
		t.Fatalf("step %d is %q", second.Step, second.Review.Title)
	}
	r.accept()
	r.await(wallet.Done)
	r.wantSends(2)
}

func TestWalletReadsTheChainWhenTheRPCIsDown(t *testing.T) {
	r := newRig(t)
	r.proxy.Fail(rpcdouble.BadGateway)
	eventually(t, "the wallet to be lent", func() bool { _, err := r.client.Header(t.Context(), 0); return err == nil })
	r.run(r.deposit(5))
	r.await(wallet.Done)

	r.provider.emit("chainChanged", `"0x1"`)
	eventually(t, "the wallet to be withdrawn", func() bool { _, err := r.client.Header(t.Context(), 0); return err != nil })
}
