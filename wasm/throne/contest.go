package throne

import (
	"cmp"
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/internal/recipient"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
	"throne/wasm/throne/bind/factory"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/bind/registry"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

// Actions plans the Throne's transactions. Each intent reads the chain afresh.
type Actions struct {
	Chain      *chain.Client
	Deployment *deployment.File
}

// CheckOpen is why no challenge can be opened at a time, or nil.
func (t *Ticker) CheckOpen(now uint64) error {
	switch phase := t.Phase(now); {
	case phase.Contested():
		return refusal(registry.ChallengeAlreadyLiveSelector)
	case phase.Stage != Open:
		return errTooEarlyToOpen(phase.Until)
	}
	return nil
}

// CheckCandidate is why the registry would refuse a candidate, or nil.
func (t *Ticker) CheckCandidate(candidate common.Address) error {
	switch candidate {
	case common.Address{}:
		return refusal(registry.ZeroAddressSelector)
	case t.Info.Holder:
		return refusal(registry.CandidateIsHolderSelector)
	}
	return nil
}

// ContractCandidate warns of a candidate that is a contract.
//
// Deprecated: The plan of [Actions.Challenge] has this among its warnings.
const ContractCandidate = "The candidate is a contract. Unless it can call the hook's claim, its fees can never be collected."

// Challenge opens a challenge to make candidate the holder.
func (a Actions) Challenge(symbol string, candidate common.Address) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		t, err := ReadTicker(ctx, a.Chain, a.Deployment, symbol, from)
		if err != nil {
			return wallet.Plan{}, err
		}
		if err := cmp.Or(t.MustExist(symbol), t.CheckOpen(a.Chain.Clock().Now()), t.CheckCandidate(candidate)); err != nil {
			return wallet.Plan{}, err
		}
		heir, err := recipient.Inspect(ctx, a.Chain, a.Deployment, recipient.Candidate, from, candidate, t.Info.Token)
		if err != nil {
			return wallet.Plan{}, err
		}
		bond := amount.New(settle.BondWei)
		preview, err := settle.Scenario{Side: settle.Challenger, Stake: bond}.Preview()
		if err != nil {
			return wallet.Plan{}, err
		}

		plan := a.registryPlan(registry.At(a.Deployment.Registry).OpenChallenge(t.Info.Ticker, candidate).Data,
			registry.ChallengeOpenedTopic, common.Hash{}, t.Info.Ticker, wallet.AddressTopic(candidate))
		plan.Title, plan.Done, plan.Value = "Challenge for $"+symbol, "The challenge is open. Staking lasts 72 hours.", bond
		heir.AddTo(&plan)
		plan.Lines = append(plan.Lines,
			wallet.Line{Label: "If nobody joins, you get back", Value: preview.Lose.String()},
			wallet.Line{Label: "Comes back", Value: "In 4 days: 72 hours of staking, then a 24-hour wait"},
		)
		plan.Warnings = append(plan.Warnings, "The bond alone does not win: it takes 0.05 ETH on both sides together, and more for the challenger than against.")
		return plan, nil
	}
}

// DirectStake is the risk of backing a coalition without joining it.
const DirectStake = "A direct stake earns no fees. Only those who join the coalition share them."

// Stake backs one side of a challenge.
func (a Actions) Stake(id uint64, side settle.Side, wei uint256.Int) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		var (
			batch     chain.Batch
			coalition common.Address // that takes members in this challenge
		)
		if side == settle.Challenger && a.Deployment.HasCoalitions() {
			chain.Into(&batch, &coalition, factory.At(a.Deployment.CoalitionFactory).CoalitionOf(amount.New(id)))
		}
		row, err := a.readChallenge(ctx, &batch, id, from)
		if err != nil {
			return wallet.Plan{}, err
		}
		if a.Chain.Clock().Now() >= row.Info.Deadline {
			return wallet.Plan{}, refusal(registry.StakingClosedSelector)
		}
		preview, err := settle.Scenario{Totals: Totals(&row.Info), Own: Own(row), Side: side, Stake: wei}.Preview()
		if err != nil {
			return wallet.Plan{}, err
		}

		plan := a.registryPlan(registry.At(a.Deployment.Registry).Stake(amount.New(id), uint8(side)).Data,
			registry.StakedTopic, wallet.NumberTopic(id), wallet.AddressTopic(from))
		purpose := "to defend $"
		if side == settle.Challenger {
			purpose = "to take $"
			if from != row.Info.Candidate {
				purpose = "to back the challenger for $"
			}
		}
		plan.Title, plan.Done, plan.Value = "Stake "+amount.ExactETH(wei)+" "+purpose+row.Info.Symbol, "Your stake is placed.", wei
		plan.Cutoff = wallet.Cutoff{At: row.Info.Deadline, What: "Staking closes"}
		plan.Lines = []wallet.Line{{Label: "Challenger", Value: row.Info.Candidate.Hex()}}
		if preview.Position.Total() != wei {
			plan.Lines = append(plan.Lines, wallet.Line{Label: "Your stakes in all", Value: amount.ExactETH(preview.Position.Total())})
		}
		plan.Lines = append(plan.Lines,
			wallet.Line{Label: "If your side wins", Value: preview.Win.String()},
			wallet.Line{Label: "If your side loses", Value: preview.Lose.String()},
			wallet.Line{Label: "Locked until", Value: text.DateTime(row.Info.FinalizableAt)},
		)
		for _, warning := range preview.Warnings {
			plan.Warnings = append(plan.Warnings, warning.Text)
		}
		if coalition != (common.Address{}) {
			plan.Warnings = append(plan.Warnings, DirectStake)
		} else if side == settle.Challenger && from != row.Info.Candidate {
			plan.Lines = append(plan.Lines, wallet.Line{Label: "Your share of the fees", Value: "None: the challenger gets them"})
		}
		// Both payouts and every warning follow from these.
		plan.Terms = wallet.Terms{"totals": preview.Totals, "ownStakes": preview.Own}
		return plan, nil
	}
}

// Finalize applies the result of a challenge.
func (a Actions) Finalize(id uint64) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		row, err := a.readChallenge(ctx, new(chain.Batch), id, from)
		if err != nil {
			return wallet.Plan{}, err
		}
		if row.Info.Status != StatusLive {
			return wallet.Plan{}, refusal(registry.AlreadyFinalizedSelector)
		}

		plan := a.registryPlan(registry.At(a.Deployment.Registry).Finalize(amount.New(id)).Data, registry.ChallengeFailedTopic, wallet.NumberTopic(id))
		winner, err := addResult(&plan, &row.Info)
		if err != nil {
			return wallet.Plan{}, err
		}
		done := "The challenge has failed."
		if winner == settle.Challenger {
			plan.Proof.Topics[0], done = registry.DethronedTopic, "The throne has changed hands."
		}
		plan.Title, plan.Done = "Finalize the challenge for $"+row.Info.Symbol, done+" Stakes can now be claimed."
		return plan, nil
	}
}

// addResult tells, in a plan that finalizes a challenge, what that does to the throne.
func addResult(plan *wallet.Plan, c *lens.ChallengeInfo) (winner settle.Side, err error) {
	result, err := settle.Settle(Totals(c))
	if err != nil {
		return 0, err
	}
	effect := "The holder keeps the throne"
	if result.Winner == settle.Challenger {
		effect = "The throne passes to " + c.Candidate.Hex()
	}
	plan.Lines = append(plan.Lines, wallet.Line{Label: "Result for $" + c.Symbol, Value: effect})
	plan.Agree("winnerOf"+c.Symbol, result.Winner)
	return result.Winner, nil
}

// readChallenge reads a challenge together with what batch holds.
func (a Actions) readChallenge(ctx context.Context, batch *chain.Batch, id uint64, viewer common.Address) (*lens.ChallengeRow, error) {
	var row lens.ChallengeRow
	chain.Into(batch, &row, lens.At(a.Deployment.Lens).Challenge(amount.New(id), viewer))
	_, err := a.Chain.Read(ctx, batch)
	if err == nil && row.Info.Status == 0 {
		err = refusal(registry.UnknownChallengeSelector)
	}
	return &row, err
}

// registryPlan is a call to the registry that the event with those topics proves.
func (a Actions) registryPlan(data []byte, topics ...common.Hash) wallet.Plan {
	return a.plan(a.Deployment.Registry, data, topics)
}

func (a Actions) plan(to common.Address, data []byte, topics []common.Hash) wallet.Plan {
	return wallet.Plan{
		To: to, Data: data, Proof: wallet.Event{Address: to, Topics: topics}, Explain: explain,
		Contracts: []common.Address{to, a.Deployment.Lens}, // the review's figures come from the lens
	}
}
