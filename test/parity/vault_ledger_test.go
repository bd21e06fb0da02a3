package parity

import (
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/chain"
	"throne/wasm/vault"
	"throne/wasm/wallet"
)

func (r *vaultRig) wantSum(ledger vault.Ledger, want map[string]*big.Int) {
	r.t.Helper()
	sum, found := new(big.Int), 0
	for _, entry := range ledger.Entries {
		if entry.Out {
			sum.Sub(sum, entry.Value.ToBig())
		} else {
			sum.Add(sum, entry.Value.ToBig())
		}
		if value, ok := want[entry.Label]; ok {
			r.wantAmount(entry.Label, entry.Value, value)
			found++
		}
	}
	if r.wantAmount(ledger.Total.Label, ledger.Total.Value, sum); found != len(want) {
		r.t.Fatalf("the entries are %+v", ledger.Entries)
	}
}

// What each entry should be is measured from the tokens' balances, and not from the vault's logs or totals.
func TestVaultLedgerAddsUpAfterEveryKindOfUpkeep(t *testing.T) {
	r := freshVault(t, common.Address{17: 1})
	ctx, hook, holder := t.Context(), r.Hook.Address, devchain.Heir
	gifts, payouts, burned, asks := new(big.Int), new(big.Int), new(big.Int), new(big.Int)
	measured := func(total *big.Int, token devchain.Contract, account common.Address, do func()) func() {
		return func() {
			total.Sub(total, r.balance(token.Address, account))
			do()
			total.Add(total, r.balance(token.Address, account))
		}
	}
	run := func(intent wallet.Intent) func() { return func() { r.sign(holder, r.plan(holder, intent)) } }
	check := func(err error) { testkit.Check(t, err) }
	tender := measured(payouts, r.IMD, holder, func() { check(r.Tender(ctx, holder, devchain.Ether("9000000"))) })

	var h vault.History
	for _, step := range []func(){
		func() { check(r.Mint(ctx, holder, plenty)) },
		func() { check(r.Buy(ctx, holder, devchain.Ether("300"))) }, // the first fee is pending
		func() { check(r.SetBlocked(ctx, deadAddress, true)) },
		run(r.planner.Redeem()),
		func() { check(r.SetBlocked(ctx, deadAddress, false)) },
		run(r.planner.Burn()),
		tender,
		func() { check(r.Sell(ctx, holder, devchain.Ether("20000000"))) },
		measured(gifts, r.IMD, hook, measured(burned, r.PERK, deadAddress, run(r.planner.Collect()))),
		measured(gifts, r.IMD, hook, func() { check(r.Mint(ctx, hook, devchain.Ether("7"))) }),
		measured(burned, r.PERK, deadAddress, func() { r.invoke(r.PERK, holder, "transfer", deadAddress, devchain.Ether("5")) }),
		func() { r.invoke(r.Hook, devchain.Bob, "ask"); asks.Set(devchain.Ether("0.6")) },
		func() { check(r.BuyDeferring(ctx, holder, devchain.Ether("50"))) },
		tender,
	} {
		step()
		s := r.snapshot(common.Address{})
		r.wantSum(s.FloatLedger(&h), nil) // with logs that may be behind
		r.wantSum(s.FloatLedger(nil), nil)
		h = testkit.Must(r.planner.Vault.Extend(ctx, r.planner.Chain, s, h, 20))(t)
		r.wantSum(s.FloatLedger(&h), map[string]*big.Int{"Pool fees and gifts": gifts, "Paid for tenders": payouts, "Paid for asks": asks})
		r.wantSum(s.SupplyLedger(), map[string]*big.Int{"Burned from pool fees or by holders": burned})
	}
}

func TestVaultTenderValueIsWhatATenderPays(t *testing.T) {
	r := demoVault(t)
	for _, guarded := range []bool{true, false} {
		if !guarded {
			testkit.Check(t, r.BuyDeferring(t.Context(), devchain.Bob, devchain.Ether("100")))
			testkit.Check(t, r.DropGuardedTender(t.Context()))
		}
		s := r.snapshot(devchain.Trader)
		plan, _ := r.lastStep(devchain.Trader, r.planner.Tender(wholeTokens("1")))
		if paid := r.gain(devchain.Trader, &plan, r.IMD.Address, devchain.Trader); s.Pending.Value.IsZero() || paid != s.TenderValue() {
			t.Errorf("guarded %t, with %s pending: one PERK was paid %s, not %s", guarded, &s.Pending.Value, &paid, new(s.TenderValue()))
		}
	}
}

func TestVaultBurnGetsItsGasAndReportsWhatItBurned(t *testing.T) {
	r := demoVault(t)
	ctx := t.Context()
	testkit.Check(t, r.SetBlocked(ctx, deadAddress, true))
	r.invoke(r.Hook, devchain.Bob, "redeemPendingFees")
	testkit.Check(t, r.SetBlocked(ctx, deadAddress, false))
	plan := r.plan(devchain.Trader, r.planner.Burn())

	// The least gas that does not revert, which is what a node's estimator looks for.
	tx := planTx(devchain.Trader, plan)
	for tx.Gas = 23_000; ; tx.Gas += 2000 {
		if receipt, err := r.chain.Send(ctx, tx); err == nil {
			if len(receipt.Logs) > 0 || !strings.Contains(plan.Undone, "burned nothing") {
				t.Fatalf("%d gas gave %d logs, and the plan says %q", tx.Gas, len(receipt.Logs), plan.Undone)
			}
			break
		}
	}

	// More falls due after the review.
	testkit.Check(t, r.SetBlocked(ctx, deadAddress, true))
	testkit.Check(t, r.Buy(ctx, devchain.Bob, devchain.Ether("100")))
	testkit.Check(t, r.SetBlocked(ctx, deadAddress, false))
	tx.Gas += plan.SpareGas
	receipt := testkit.Must(r.chain.Send(ctx, tx))(t)
	logs := testkit.Must(r.planner.Chain.Progress(ctx, receipt.TransactionHash, devchain.Trader))(t).Receipt.Logs
	var proof *chain.Log
	for i := range logs {
		if logs[i].Is(plan.Proof.Address, plan.Proof.Topics[0]) {
			proof = &logs[i]
		}
	}
	if r.wantLine(plan, "The vault burns", "1.25 IMD"); proof == nil || plan.Report(proof) != "The vault burned 1.75 IMD." {
		t.Errorf("with %d gas the logs are %+v", tx.Gas, logs)
	}
}
