package throne

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne/bind/registry"
	"throne/wasm/wallet"
)

// ClaimTreasury pays the treasury what it is owed. Anyone may send it, and the registry fixes the recipient.
func (a Actions) ClaimTreasury() wallet.Intent {
	return func(ctx context.Context, _ common.Address) (wallet.Plan, error) {
		var (
			batch    chain.Batch
			owed     uint256.Int
			treasury common.Address
		)
		contract := registry.At(a.Deployment.Registry)
		chain.Into(&batch, &owed, contract.TreasuryOwed())
		chain.Into(&batch, &treasury, contract.Treasury())
		if _, err := a.Chain.Read(ctx, &batch); err != nil {
			return wallet.Plan{}, err
		}
		if owed.IsZero() {
			return wallet.Plan{}, errors.New("the treasury is owed nothing: it earns when a challenge is finalized")
		}

		plan := a.registryPlan(contract.ClaimTreasury().Data, registry.TreasuryClaimedTopic)
		plan.Title, plan.Done = "Pay the treasury", "The treasury is paid."
		plan.Lines = []wallet.Line{{Label: "The treasury receives", Value: amount.ExactETH(owed)}, {Label: "Paid to", Value: treasury.Hex()}}
		plan.Terms = wallet.Terms{"owed": wallet.AtLeast(owed)}
		return plan, nil
	}
}
