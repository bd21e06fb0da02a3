package vault

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/vault/bind/launcher"
	"throne/wasm/wallet"
)

// PoolFees is what the launch's liquidity has earned and nobody has collected. Book value does not count it yet.
type PoolFees struct {
	IMD, PERK uint256.Int
	Evidence  chain.Citation
	// Err is why collecting would fail. The amounts are then unknown.
	Err error
}

// readPoolFees rehearses the collection. That moves tokens within the eth_call, so it must be the batch's last call.
func (v *Vault) readPoolFees(b *chain.Batch) func() *PoolFees {
	if v.Launcher == (common.Address{}) {
		return func() *PoolFees { return nil }
	}
	result := chain.Add(b, launcher.At(v.Launcher).CollectFees())
	return func() *PoolFees {
		fees, err := result.Get()
		return &PoolFees{IMD: fees.ImdToFloat, PERK: fees.PerkBurned, Evidence: result.Citation(), Err: err}
	}
}

// CollectBlocker is why the pool's fees cannot be collected, or nil.
func (s *Snapshot) CollectBlocker() error {
	switch fees := s.PoolFees; {
	case fees != nil && fees.Err != nil:
		return errors.New("the pool's fees cannot be collected now: IMD may be paused, or block the vault")
	case fees == nil || fees.IMD.IsZero() && fees.PERK.IsZero():
		return errors.New("the pool has no fees to collect")
	}
	return nil
}

// afterCollecting is what a tender would then work from.
func (s *Snapshot) afterCollecting() *Snapshot {
	after, fees := *s, s.PoolFees
	after.balance, after.managerBalance = plus(s.balance, fees.IMD), amount.SubOrZero(s.managerBalance, fees.IMD)
	after.Float.Value = amount.SubOrZero(after.balance, s.BurnDue.Value)
	after.Circulating.Value = amount.SubOrZero(s.Circulating.Value, fees.PERK)
	return &after
}

// Collect returns the collection of the pool's fees.
func (p *Planner) Collect() wallet.Intent {
	return p.intent(func(_ context.Context, s *Snapshot, from common.Address) (wallet.Plan, error) {
		if err := s.CollectBlocker(); err != nil {
			return wallet.Plan{}, err
		}
		to := p.Vault.Launcher
		return wallet.Plan{
			Title: "Collect the pool's fees", Done: "The pool's fees now count in book value.",
			To: to, Data: launcher.At(to).CollectFees().Data,
			Proof: wallet.Event{Address: to, Topics: []common.Hash{launcher.FeesCollectedTopic, wallet.AddressTopic(from)}},
			Lines: []wallet.Line{
				{Label: "Joins the float", Value: s.Market.Money.Exact(s.PoolFees.IMD)},
				{Label: "Is burned", Value: s.Market.Token.Exact(s.PoolFees.PERK)},
				{Label: "You receive", Value: "Nothing"},
			},
		}, nil
	})
}
