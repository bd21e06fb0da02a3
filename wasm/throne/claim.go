package throne

import (
	"cmp"
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/internal/recipient"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/swap"
	"throne/wasm/text"
	"throne/wasm/throne/bind/hook"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/bind/registry"
	"throne/wasm/wallet"
)

// MaxClaims is the most challenges that one transaction claims, which keeps it well inside a block's gas.
const MaxClaims = 50

// ClaimStakes finalizes, where needed, and claims the first MaxClaims of these challenges in one transaction.
// It pays to, or the sender if that is zero.
func (a Actions) ClaimStakes(ids []uint64, to common.Address) wallet.Intent {
	ids = ids[:min(len(ids), MaxClaims)]
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		payee, err := recipient.Inspect(ctx, a.Chain, a.Deployment, recipient.Payee, from, cmp.Or(to, from))
		if err != nil {
			return wallet.Plan{}, err
		}
		var batch chain.Batch
		rows := make([]lens.ChallengeRow, len(ids))
		for i, id := range ids {
			chain.Into(&batch, &rows[i], lens.At(a.Deployment.Lens).Challenge(amount.New(id), from))
		}
		if _, err := a.Chain.Read(ctx, &batch); err != nil {
			return wallet.Plan{}, err
		}

		var tally Tally
		for i := range rows {
			if err := tally.Add(&rows[i], a.Chain.Clock().Now()); err != nil {
				return wallet.Plan{}, err
			}
		}
		if len(tally.Due) == 0 {
			return wallet.Plan{}, refusal(registry.NothingToClaimSelector)
		}
		due, total, title := make([]uint256.Int, len(tally.Due)), tally.Claimable, "Claim "
		for i, id := range tally.Due {
			due[i] = amount.New(id)
		}
		if tally.Unfinalized {
			title = "Finalize and claim "
		}

		plan := a.registryPlan(registry.At(a.Deployment.Registry).FinalizeAndClaim(due, payee.Address).Data,
			registry.StakeClaimedTopic, due[0].Bytes32(), wallet.AddressTopic(from))
		plan.Title, plan.Done = title+text.Count(len(due), "stake"), "Claimed "+amount.ExactETH(total)+"."
		plan.Lines = []wallet.Line{{Label: "You receive", Value: amount.ExactETH(total)}}
		plan.Terms = wallet.Terms{"challenges": tally.Due, "payout": total}
		payee.AddTo(&plan)
		for i := range rows {
			if c := &rows[i].Info; c.Status == StatusLive && slices.Contains(tally.Due, c.ID) {
				if _, err := addResult(&plan, c); err != nil {
					return wallet.Plan{}, err
				}
			}
		}
		return plan, nil
	}
}

// ClaimFees collects the sender's fees in one currency, from all its thrones. It pays to, or the sender if that is zero.
func (a Actions) ClaimFees(currency swap.Asset, to common.Address) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		crown := hook.At(a.Deployment.Hook)
		owed, err := chain.Get(ctx, a.Chain, crown.CrownOwed(from, currency.Address))
		if err != nil {
			return wallet.Plan{}, err
		}
		if owed.IsZero() {
			return wallet.Plan{}, refusal(hook.NothingToClaimSelector)
		}

		payee, err := recipient.Inspect(ctx, a.Chain, a.Deployment, recipient.Payee, from, cmp.Or(to, from), currency.Address)
		if err != nil {
			return wallet.Plan{}, err
		}

		receipt, err := a.feesReceived(ctx, currency, owed, payee.Address)
		if err != nil {
			return wallet.Plan{}, err
		}

		plan := a.plan(a.Deployment.Hook, crown.ClaimTo(currency.Address, payee.Address).Data,
			[]common.Hash{hook.CrownClaimedTopic, wallet.AddressTopic(from), wallet.AddressTopic(currency.Address)})
		plan.Title, plan.Done = "Claim your "+currency.Symbol+" fees", "Your "+currency.Symbol+" fees are claimed."
		plan.Lines = receipt
		plan.Agree("owed", wallet.AtLeast(owed)) // each swap adds to it
		payee.AddTo(&plan)
		return plan, nil
	}
}

// feesReceived says what arrives of the fees that are owed. A token passes through the hook, and so pays any tax twice.
func (a Actions) feesReceived(ctx context.Context, currency swap.Asset, owed uint256.Int, to common.Address) ([]wallet.Line, error) {
	lines := []wallet.Line{{Label: "You receive", Value: currency.Exact(owed)}}
	if currency.IsETH() {
		return lines, nil
	}
	arrivals, err := currency.Arrivals(ctx, a.Chain, owed, a.Deployment.PoolManager, a.Deployment.Hook, to)
	switch {
	case len(arrivals) < 2:
		lines[0].Value += ", less any tax that the token takes"
	case arrivals[1].Lt(&owed):
		lines[0].Value = currency.Exact(arrivals[1])
		lines = append(lines, wallet.Line{Label: "The token's own tax", Value: currency.Exact(amount.SubOrZero(owed, arrivals[1]))})
	}
	return lines, err
}
