package parity

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/swap"
	"throne/wasm/wallet"
)

func (r *vaultRig) wantBlocked(intent wallet.Intent, fragment string) {
	r.t.Helper()
	_, err := intent(r.t.Context(), devchain.Trader)
	r.wantError(err, fragment)
}

// wantTender takes a tender through its intent, and checks it against the review.
func (r *vaultRig) wantTender(perk uint256.Int, label string) wallet.Plan {
	r.t.Helper()
	before := r.snapshot(devchain.Trader)
	plan, approvals := r.lastStep(devchain.Trader, r.planner.Tender(perk))
	r.sign(devchain.Trader, &plan)

	paid := uint256.MustFromBig(difference(r.snapshot(devchain.Trader).Wallet.IMD, before.Wallet.IMD))
	if line := plan.Lines[1]; approvals != 1 || line.Label != label || line.Value != before.Market.Money.Exact(*paid) {
		r.t.Errorf("after %d approvals the review said %+v, and the vault paid %s", approvals, line, paid.Dec())
	}
	left, err := r.PERK.Call(r.t.Context(), "allowance", devchain.Trader, r.Hook.Address)
	testkit.Check(r.t, err)
	r.wantAmount("the allowance", uint256.Int{}, left[0].(*big.Int))
	return plan
}

func hasWarning(plan *wallet.Plan, fragment string) bool {
	return slices.ContainsFunc(plan.Warnings, func(w string) bool { return strings.Contains(w, fragment) })
}

func TestVaultTenderIsGuardedOnlyWhereItCanBe(t *testing.T) {
	r := demoVault(t)
	ctx, perk := t.Context(), wholeTokens("1000000")

	plan := r.wantTender(perk, "You receive at least")
	if !hasWarning(&plan, "Selling this PERK") || hasWarning(&plan, "Redeeming") || !r.snapshot(devchain.Trader).Pending.Value.IsZero() {
		t.Errorf("the guarded tender must redeem by itself; it warned %q", plan.Warnings)
	}

	plan, _ = r.lastStep(devchain.Trader, r.planner.Tender(perk))
	r.invoke(r.Hook, devchain.Bob, "ask")
	r.wantRefusal(&plan, "the float fell after your review")
	testkit.Check(r.t, r.chain.Skip(ctx, devchain.Hour))
	r.wantRefusal(&plan, "deadline passed")
	r.invoke(r.PERK, devchain.Trader, "approve", r.Hook.Address, new(big.Int))

	testkit.Check(r.t, r.BuyDeferring(ctx, devchain.Bob, devchain.Ether("100")))
	testkit.Check(r.t, r.SetBlocked(ctx, r.chain.Deployment.PoolManager, true))
	r.wantTender(perk, "You receive at least") // goes on without the refused redemption
	testkit.Check(r.t, r.SetBlocked(ctx, r.chain.Deployment.PoolManager, false))

	testkit.Check(r.t, r.DropGuardedTender(ctx))
	plan = r.wantTender(perk, "You receive")
	if !hasWarning(&plan, "no minimum payout") || !hasWarning(&plan, "Redeeming the pending fees first") {
		t.Errorf("the plain tender warned %q", plan.Warnings)
	}
}

func TestVaultUpkeepAndAsk(t *testing.T) {
	r := demoVault(t)
	ctx := t.Context()
	run := func(intent wallet.Intent) wallet.Plan {
		plan, _ := r.lastStep(devchain.Trader, intent)
		r.sign(devchain.Trader, &plan)
		return plan
	}
	r.wantBlocked(r.planner.Burn(), "no burn is due")

	testkit.Check(r.t, r.SetBlocked(ctx, deadAddress, true))
	plan := run(r.planner.Redeem())
	if s := r.snapshot(devchain.Trader); plan.Lines[1].Value != s.Market.Money.Exact(s.Float.Value) {
		t.Errorf("the review said %+v, and the float is %s", plan.Lines[1], s.Float.Value.Dec())
	}
	r.wantBlocked(r.planner.Redeem(), "no fees are pending")
	r.wantBlocked(r.planner.Burn(), "IMD refuses transfers from the vault to the burn address")
	testkit.Check(r.t, r.SetBlocked(ctx, deadAddress, false))
	run(r.planner.Burn())

	for price, reason := range map[string]string{"0": "no longer sells", "0.4": "now charges 0.4 IMD", "0.6": "now charges 0.6 IMD"} {
		testkit.Check(r.t, r.SetAskPrice(ctx, devchain.Ether(price)))
		r.wantBlocked(r.planner.Ask(), reason)
	}
	testkit.Check(r.t, r.SetAskPrice(ctx, devchain.Ether("0.5")))
	plan = run(r.planner.Ask())
	r.wantBlocked(r.planner.Ask(), "the next ask is allowed in")
	r.wantRefusal(&plan, "already asked this week")
	testkit.Check(r.t, r.chain.SkipTo(ctx, r.snapshot(devchain.Trader).NextAsk()))
	run(r.planner.Ask())
}

func TestVaultCollectingPoolFeesPaysWhatThePreviewPromised(t *testing.T) {
	r := demoVault(t)
	ctx, perk := t.Context(), wholeTokens("1000000")
	testkit.Check(r.t, r.Sell(ctx, devchain.Trader, perk.ToBig()))

	testkit.Check(r.t, r.SetBlocked(ctx, r.Hook.Address, true))
	r.wantBlocked(r.planner.Collect(), "the pool's fees cannot be collected now")
	testkit.Check(r.t, r.SetBlocked(ctx, r.Hook.Address, false))
	testkit.Check(r.t, r.BuyDeferring(ctx, devchain.Bob, devchain.Ether("100")))

	before := r.snapshot(devchain.Trader)
	preview, err := before.PreviewTender(perk)
	testkit.Check(r.t, err)
	if !strings.Contains(strings.Join(preview.Advice(), " "), "Collecting the pool's fees first") || before.PoolFees.PERK.IsZero() {
		t.Fatalf("with %+v waiting, the advice is %q", before.PoolFees, preview.Advice())
	}
	plan, _ := r.lastStep(devchain.Trader, r.planner.Collect())
	r.sign(devchain.Trader, &plan)
	r.wantBlocked(r.planner.Collect(), "no fees to collect")

	if plan = r.wantTender(perk, "You receive at least"); hasWarning(&plan, "Collecting") {
		t.Errorf("after collecting, the tender warned %q", plan.Warnings)
	}
	r.wantAmount("the promised payout", preview.AfterCollecting, difference(r.snapshot(devchain.Trader).Wallet.IMD, before.Wallet.IMD))
}

func TestVaultRefusesBadInputBeforeAnyApproval(t *testing.T) {
	r := demoVault(t)
	ctx, perk := t.Context(), wholeTokens("1000")
	r.wantBlocked(r.planner.Tender(uint256.Int{}), "more than 0 PERK")
	r.wantBlocked(r.planner.Tender(uint256.Int{1}), "too little")
	r.wantBlocked(r.planner.Tender(wholeTokens("900000000")), "in your wallet")

	testkit.Check(r.t, r.SetBlocked(ctx, devchain.Trader, true))
	r.wantBlocked(r.planner.Tender(perk), "IMD refuses transfers from the vault to your wallet")
	r.wantBlocked(r.planner.Ask(), "IMD refuses transfers from the vault to your wallet")
	market := r.snapshot(devchain.Trader).Market
	buy := swap.Request{Amount: wholeTokens("1"), SlippageBps: 50, Minutes: 20}
	sell := buy
	sell.Sell = true
	r.wantBlocked(r.trader.Intent(market, buy), "IMD refuses transfers from your wallet to the pool")
	r.wantBlocked(r.trader.Intent(market, sell), "IMD refuses transfers from the pool to your wallet")

	r.invoke(r.IMD, devchain.Operator, "setStopped", true)
	r.wantBlocked(r.planner.Redeem(), "IMD refuses transfers from the PoolManager")
	r.wantBlocked(r.planner.Ask(), "IMD refuses transfers from the vault to the Intake")
}
