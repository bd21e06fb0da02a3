package vault

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/swap"
	"throne/wasm/text"
	"throne/wasm/vault/bind/hook"
	"throne/wasm/wallet"
)

const (
	// tenderLifetime is how long a guarded tender stays valid, in seconds.
	tenderLifetime = 20 * 60
	// burnGas covers a burn at the end of a call, which the vault skips if it runs out of gas. A plain
	// token's takes about 50,000 more than the estimate; the rest is for IMD's own checks, and is not charged if unused.
	burnGas = 200_000
)

// A Planner turns a wish into the vault's next transaction, from fresh state.
type Planner struct {
	Vault Vault
	Chain *chain.Client
}

// Tender returns the steps of a tender: an approval of exactly that PERK if one is needed, then the tender.
func (p *Planner) Tender(perk uint256.Int) wallet.Intent {
	return p.intent(func(ctx context.Context, s *Snapshot, from common.Address) (wallet.Plan, error) {
		t, err := p.confirmTender(ctx, s, from, perk)
		if err != nil {
			return wallet.Plan{}, err
		}
		tender := p.tenderPlan(s, &t, from)
		if !s.Wallet.allowance.Lt(&perk) {
			return tender, nil
		}
		approval := swap.Approval(s.Market.Token, perk, from, p.Vault.Hook, "the vault")
		approval.Lines = append(approval.Lines, wallet.Line{Label: "Next", Value: "Tender it for " + s.Market.Money.Exact(t.Payout), Ahead: true})
		t.agree(&approval, s.Guarded)
		return wallet.Sequence(approval, tender), nil
	})
}

func (p *Planner) confirmTender(ctx context.Context, s *Snapshot, from common.Address, perk uint256.Int) (Tender, error) {
	if err := s.CheckBalance(perk); err != nil {
		return Tender{}, err
	}
	if s.RedeemBlocker() == nil {
		// A guarded tender goes on without a redemption that IMD refuses.
		if err := p.checkRedemption(ctx, s); errors.Is(err, swap.ErrRefused) {
			s.managerBalance.Clear()
		} else if err != nil {
			return Tender{}, err
		}
	}
	t, err := s.PreviewTender(perk)
	if err != nil {
		return Tender{}, err
	}
	return t, p.checkTransfer(ctx, s, p.Vault.Hook, from, amount.Min(t.Payout, s.balance), "from the vault to your wallet")
}

func (p *Planner) tenderPlan(s *Snapshot, t *Tender, from common.Address) wallet.Plan {
	perk, imd, contract := s.Market.Token, s.Market.Money, hook.At(p.Vault.Hook)
	plan := p.plan("Tender "+perk.Short(t.PERK), "Your PERK is tendered and the IMD is in your wallet.",
		contract.Tender(t.PERK).Data, hook.TenderedTopic, wallet.AddressTopic(from))
	plan.Lines = []wallet.Line{{Label: "You give up for good", Value: perk.Exact(t.PERK)}}
	t.agree(&plan, s.Guarded)

	if s.Guarded {
		deadline := p.Chain.Clock().Deadline(tenderLifetime)
		plan.Data = contract.Tender2(t.PERK, t.Payout, amount.New(deadline)).Data
		plan.Bounds = []uint256.Int{t.Payout, amount.New(deadline)}
		plan.Cutoff = wallet.Cutoff{At: deadline, What: "The tender expires"}
		plan.Lines = append(plan.Lines,
			wallet.Line{Label: "You receive at least", Value: imd.Exact(t.Payout)},
			wallet.Line{Label: "Valid until", Value: text.DateTime(deadline)})
	} else {
		plan.Lines = append(plan.Lines, wallet.Line{Label: "You receive", Value: imd.Exact(t.Payout)})
		plan.Warnings = append(plan.Warnings, "This vault's tender has no minimum payout and no deadline. An ask that runs before it lowers what you receive.")
	}
	if t.CollectingPaysMore() {
		plan.Lines = append(plan.Lines, wallet.Line{Label: "After collecting the pool's fees", Value: imd.Exact(t.AfterCollecting)})
	}
	if t.SellingPaysMore() {
		plan.Lines = append(plan.Lines, wallet.Line{Label: "The pool would pay", Value: imd.Exact(t.Sale.Out)})
	}
	return plan
}

// agree makes each step of a tender answer for its payout and its advice.
func (t *Tender) agree(plan *wallet.Plan, guarded bool) {
	plan.Warnings = t.Advice()
	plan.Agree("tendered", t.PERK)
	plan.Agree("sellingPaysMore", t.SellingPaysMore())
	plan.Agree("redeemingPaysMore", t.RedeemingPaysMore())
	plan.Agree("collectingPaysMore", t.CollectingPaysMore())
	if guarded {
		plan.Agree("minimumPayout", wallet.AtLeast(t.Payout))
	} else {
		plan.Agree("payout", t.Payout)
	}
}

// Redeem returns the redemption of pending fees.
func (p *Planner) Redeem() wallet.Intent {
	return p.intent(func(ctx context.Context, s *Snapshot, from common.Address) (wallet.Plan, error) {
		if err := s.RedeemBlocker(); err != nil {
			return wallet.Plan{}, err
		}
		imd := s.Market.Money
		plan := p.plan("Redeem the pending fees", "The pending fees are in the vault.",
			hook.At(p.Vault.Hook).RedeemPendingFees().Data, hook.PendingFeesRedeemedTopic, wallet.AddressTopic(from))
		plan.Lines = []wallet.Line{
			{Label: "Moves into the vault", Value: imd.Exact(s.Redeemable())},
			{Label: "Float afterwards", Value: imd.Exact(s.floatAfterRedeeming())},
			{Label: "You receive", Value: "Nothing"},
		}
		plan.SpareGas = burnGas
		return plan, p.checkRedemption(ctx, s)
	})
}

// Burn returns the sending of a burn that is due.
func (p *Planner) Burn() wallet.Intent {
	return p.intent(func(ctx context.Context, s *Snapshot, _ common.Address) (wallet.Plan, error) {
		if err := s.BurnBlocker(); err != nil {
			return wallet.Plan{}, err
		}
		due := amount.Min(s.BurnDue.Value, s.balance)
		plan := p.plan("Send the burn that is due", "The IMD is burned.", hook.At(p.Vault.Hook).Burn().Data, hook.BurnedTopic)
		plan.Lines = []wallet.Line{
			{Label: "The vault burns", Value: s.Market.Money.Exact(due)},
			{Label: "You receive", Value: "Nothing"},
		}
		plan.SpareGas = burnGas
		plan.Undone = "the transaction was mined, but burned nothing: someone else sent the burn first, IMD refused it, or your wallet lowered the gas limit"
		plan.Report = func(proof *chain.Log) string {
			burned, err := hook.DecodeBurnedEvent(proof.Log)
			if err != nil {
				return plan.Done
			}
			return "The vault burned " + s.Market.Money.Exact(burned.Amount) + "."
		}
		// The vault swallows this refusal, so the transaction itself would simulate well and do nothing.
		return plan, p.checkTransfer(ctx, s, p.Vault.Hook, burnAddress, due, "from the vault to the burn address")
	})
}

// Ask returns the weekly ask.
func (p *Planner) Ask() wallet.Intent {
	return p.intent(func(ctx context.Context, s *Snapshot, from common.Address) (wallet.Plan, error) {
		if blockers := s.AskBlockers(p.Chain.Clock().Now()); len(blockers) > 0 {
			return wallet.Plan{}, blockers[0]
		}
		imd := s.Market.Money
		plan := p.plan("Ask the oracle", "The question is paid for, and your reward is in your wallet.",
			hook.At(p.Vault.Hook).Ask().Data, hook.AskedTopic, common.Hash{}, wallet.AddressTopic(from))
		plan.Lines = []wallet.Line{
			{Label: "The float pays the Intake", Value: imd.Exact(askPrice)},
			{Label: "The float pays you", Value: imd.Exact(askReward)},
		}
		plan.Warnings = []string{"The float is not refunded if the question is rejected or the panel disagrees."}
		if err := p.checkTransfer(ctx, s, p.Vault.Hook, intakeAddress, askPrice, "from the vault to the Intake"); err != nil {
			return wallet.Plan{}, err
		}
		return plan, p.checkTransfer(ctx, s, p.Vault.Hook, from, askReward, "from the vault to your wallet")
	})
}

func (p *Planner) intent(next func(context.Context, *Snapshot, common.Address) (wallet.Plan, error)) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		s, err := p.Vault.Read(ctx, p.Chain, from)
		if err != nil {
			return wallet.Plan{}, err
		}
		plan, err := next(ctx, &s, from)
		if err != nil {
			return wallet.Plan{}, err
		}
		steps := plan.Steps()
		for i := range steps {
			step := &steps[i]
			step.Agree("vault", p.Vault.Hook)
			step.Contracts, step.Explain = append(step.Contracts, p.Vault.Hook, s.Market.Token.Address), reasons.Explain
		}
		return wallet.Sequence(steps...), nil
	}
}

func (p *Planner) plan(title, done string, data []byte, proof ...common.Hash) wallet.Plan {
	return wallet.Plan{Title: title, Done: done, To: p.Vault.Hook, Data: data, Proof: wallet.Event{Address: p.Vault.Hook, Topics: proof}}
}

func (p *Planner) checkRedemption(ctx context.Context, s *Snapshot) error {
	return p.checkTransfer(ctx, s, p.Vault.file.PoolManager, p.Vault.Hook, s.Redeemable(), "from the PoolManager to the vault")
}

func (p *Planner) checkTransfer(ctx context.Context, s *Snapshot, from, to common.Address, value uint256.Int, route string) error {
	return s.Market.Money.TryTransfer(ctx, p.Chain, from, to, value, route)
}
