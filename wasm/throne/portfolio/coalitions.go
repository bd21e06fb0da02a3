package portfolio

import (
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne/bind/factory"
	"throne/wasm/throne/coalition"
)

// coalitionsPerScan is the factory's limit for one call.
const coalitionsPerScan = 500

// Membership is a coalition that the wallet has joined.
type Membership struct {
	coalition.Row
	Evidence chain.Citation
}

func memberships(file *deployment.File, wallet common.Address, before uint64) abi.Call[factory.MembershipsResult] {
	return factory.At(file.CoalitionFactory).Memberships(wallet, amount.New(before), amount.New(coalitionsPerScan))
}

// addCoalitions puts the reads of the wallet's coalitions into a batch, and returns the function that enters their results.
func (f Found) addCoalitions(batch *chain.Batch, file *deployment.File, wallet common.Address) func(*Portfolio) {
	if !file.HasCoalitions() {
		return func(*Portfolio) {}
	}
	var (
		view    = factory.At(file.CoalitionFactory)
		self    coalition.Row
		latest  factory.MembershipsResult
		older   = make([]factory.CoalitionRow, len(f.coalitions))
		results = make([]chain.Result[factory.CoalitionRow], len(older))
	)
	chain.IntoGained(batch, &self.CoalitionRow, view.Describe(wallet, common.Address{}, common.Hash{}))
	latestResult := chain.IntoGained(batch, &latest, memberships(file, wallet, 0))
	for i, address := range f.coalitions {
		results[i] = chain.Into(batch, &older[i], view.Describe(address, wallet, common.Hash{}))
	}

	return func(p *Portfolio) {
		if p.Rest.NextCoalition = latest.Next.Uint64(); self.State.ID != 0 {
			p.Self = &self
		}
		for i := range latest.Rows {
			p.addMembership(&latest.Rows[i], latestResult.Citation())
		}
		for i := range older {
			p.addMembership(&older[i], results[i].Citation())
		}
	}
}

func (p *Portfolio) addMembership(row *factory.CoalitionRow, evidence chain.Citation) {
	joined := Membership{coalition.Row{CoalitionRow: *row, Viewer: p.Wallet}, evidence}
	if joined.Matters() && !slices.ContainsFunc(p.Coalitions, func(m Membership) bool { return m.Coalition == row.Coalition }) {
		p.Coalitions = append(p.Coalitions, joined)
	}
}
