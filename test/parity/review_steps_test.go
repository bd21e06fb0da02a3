package parity

import (
	"errors"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/chain"
	"throne/wasm/swap"
	"throne/wasm/wallet"
)

// wantWhole checks that an intent's first plan holds all its steps: they are simulated as one, and then run as they are.
func (e *exchange) wantWhole(intent wallet.Intent, count int) {
	e.t.Helper()
	plan := e.plan(devchain.Trader, intent)
	review := testkit.Must(wallet.Check(e.t.Context(), e.trader.Chain, &e.chain.Deployment, devchain.Trader, plan))(e.t)
	if len(review.Before) != count-1 || review.More {
		e.t.Fatalf("%q has %d steps before it, want %d", review.Title, len(review.Before), count-1)
	}
	var gas uint64
	for _, step := range plan.Steps() {
		gas += uint64(e.sign(devchain.Trader, &step).GasUsed)
	}
	if review.Gas < gas/2 || review.Gas > gas*2 {
		e.t.Errorf("the estimate was %d gas, and the steps took %d", review.Gas, gas)
	}
}

func TestATenderIsPlannedWithItsApproval(t *testing.T) {
	r := demoVault(t)
	r.wantWhole(r.planner.Tender(wholeTokens("1000")), 2)
}

func TestASeedIsPlannedWithItsResetAndApproval(t *testing.T) {
	t.Parallel()
	e, me := newExchange(t, devchain.DemoForTest(t)), devchain.Trader
	token := e.quirkyToken("ODD")
	odd := swap.Asset{Address: token.Address, Symbol: "ODD", Decimals: 18}
	e.register(odd.Address)
	e.invoke(token, me, "setQuirk", approvesFromZeroOnly)
	e.sign(me, e.plan(me, e.openPool(odd, "10", "0.001")))
	open := e.openPool(odd, "20", "0.001")

	// Steps that would fail, or that cannot be tried together, are never passed as checked.
	file, plan := &e.chain.Deployment, e.plan(me, open)
	plain := chain.NewClient(chain.Config{ChainID: file.ChainID, URLs: file.RPCURLs, Multicall: file.Multicall3, Transport: withoutOverrides{"]"}})
	if _, err := wallet.Check(t.Context(), plain, file, me, plan); !errors.Is(err, chain.ErrNoRehearsal) {
		t.Errorf("without state overrides: %v", err)
	}
	plan.Then = plan.Then[1:]
	_, err := wallet.Check(t.Context(), e.trader.Chain, file, me, plan)
	if chain.KindOf(err) != chain.Reverted {
		t.Errorf("without the approval: %v", err)
	}

	e.wantWhole(open, 3)
}
