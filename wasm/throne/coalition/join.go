package coalition

import (
	"cmp"
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/clone"
	"throne/wasm/throne/bind/factory"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

// patience is how many seconds a reviewed stake may take to arrive. Each one costs it shares.
const patience = 600

// Actions plans a coalition's transactions. Each intent reads the chain afresh.
type Actions struct {
	Chain      *chain.Client
	Deployment *deployment.File
}

// CheckCut is why no coalition can be made for a ticker, or nil.
func CheckCut(t *throne.Ticker) error {
	if t.Pool.CutBps == 0 {
		return refusal(factory.NoCutSelector)
	}
	return nil
}

// Create opens a challenge as a coalition, which the sender joins as its organiser.
func (a Actions) Create(symbol string, feeBps uint64, goal, stake uint256.Int) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		if !a.Deployment.HasCoalitions() {
			return wallet.Plan{}, errNotDeployed
		}
		t, err := throne.ReadTicker(ctx, a.Chain, a.Deployment, symbol, from)
		if err != nil {
			return wallet.Plan{}, err
		}
		preview, err := Founding(feeBps, goal, stake).Preview()
		if err := cmp.Or(t.MustExist(symbol), t.CheckOpen(a.Chain.Clock().Now()), CheckCut(t), err); err != nil {
			return wallet.Plan{}, err
		}

		maker := a.Deployment.CoalitionFactory
		plan := wallet.Plan{
			Title: "Start a coalition for $" + t.Info.Symbol + " with " + amount.ExactETH(stake),
			Done:  "The coalition's challenge is open. Others can join for 72 hours.",
			To:    maker, Data: factory.At(maker).Create(t.Info.Ticker, uint16(feeBps), goal).Data, Value: stake,
			Proof:     wallet.Event{Address: maker, Topics: []common.Hash{factory.CoalitionCreatedTopic, {}, t.Info.Ticker, wallet.AddressTopic(from)}},
			Contracts: []common.Address{implementation(maker), a.Deployment.Lens}, Explain: explain,
			Lines: []wallet.Line{{Label: "Goal", Value: amount.ExactETH(goal)}},
		}
		preview.addTo(&plan, "In 4 days: 72 hours of staking, then a 24-hour wait")
		plan.Terms = wallet.Terms{"coalition": preview.Coalition}
		return plan, nil
	}
}

// Join stakes in a coalition's challenge, for shares.
func (a Actions) Join(address common.Address, stake uint256.Int) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		if stake.IsZero() {
			return wallet.Plan{}, refusal(clone.ZeroStakeSelector)
		}
		row, err := Read(ctx, a.Chain, a.Deployment, address, from, "")
		if err != nil {
			return wallet.Plan{}, err
		}
		scenario := row.Scenario(stake, a.Chain.Clock().Now())
		preview, err := scenario.Preview()
		if err != nil {
			return wallet.Plan{}, err
		}

		least := sharesFor(stake, scenario.SecondsLeft-min(patience, scenario.SecondsLeft), preview.Challenge.Before.ToFlip)
		plan := a.plan(address, clone.At(address).Join(least).Data, clone.JoinedTopic, from)
		plan.Title = "Join the coalition for $" + row.Challenge.Symbol + " with " + amount.ExactETH(stake)
		plan.Done, plan.Value, plan.Bounds = "You have joined the coalition.", stake, []uint256.Int{least}
		plan.Cutoff = wallet.Cutoff{At: row.State.Deadline, What: "The limit on its shares can fail it after " + text.Duration(patience) + ". Staking closes"}
		plan.Lines = []wallet.Line{{Label: "Organiser", Value: row.State.Organiser.Hex()}}
		if row.IsMember() {
			plan.Lines = append(plan.Lines, wallet.Line{Label: "Your stakes in all", Value: amount.ExactETH(preview.Member.Stake)})
		}
		preview.addTo(&plan, text.DateTime(row.Challenge.FinalizableAt))
		// Every figure follows from these and the time, which the call's own limit bounds.
		plan.Terms = wallet.Terms{"totals": scenario.Totals, "coalition": scenario.Coalition, "own": scenario.Own}
		return plan, nil
	}
}

func (p *Preview) addTo(plan *wallet.Plan, unlocks string) {
	plan.Lines = append(plan.Lines,
		wallet.Line{Label: "If the coalition wins", Value: p.Challenge.Win.String()},
		wallet.Line{Label: "If it loses", Value: p.Challenge.Lose.String()},
		wallet.Line{Label: "Your share of the fees", Value: p.Now.String() + " now"},
		wallet.Line{Label: "At worst", Value: p.Worst.String() + ". " + p.Dilution()},
		wallet.Line{Label: "Organiser's fee", Value: p.Fee()},
		wallet.Line{Label: "Stake comes back", Value: unlocks},
	)
	for _, warning := range p.Challenge.Warnings {
		plan.Warnings = append(plan.Warnings, warning.Text)
	}
	if p.Challenge.After.Winner == settle.Challenger {
		plan.Warnings = append(plan.Warnings, riskLastSecond)
	}
}

// plan is a call to a coalition, proved by its event for a member.
func (a Actions) plan(to common.Address, data []byte, event common.Hash, member common.Address) wallet.Plan {
	return wallet.Plan{
		To: to, Data: data, Explain: explain,
		Proof:   wallet.Event{Address: to, Topics: []common.Hash{event, wallet.AddressTopic(member)}},
		CloneOf: implementation(a.Deployment.CoalitionFactory),
		// The review's figures come from the factory.
		Contracts: []common.Address{a.Deployment.CoalitionFactory},
	}
}

// implementation is the contract that every coalition clones: the factory's first creation. Working it out, and not
// asking, keeps a node from naming another.
func implementation(maker common.Address) common.Address {
	hash := abi.Keccak(append(append([]byte{0xd6, 0x94}, maker[:]...), 1))
	return common.Address(hash[12:])
}
