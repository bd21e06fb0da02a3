package coalition

import (
	"cmp"
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/internal/recipient"
	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/clone"
	"throne/wasm/wallet"
)

// A Scope is what a claim takes.
type Scope int

// The scopes. The last two are ways round a token that blocks a transfer.
const (
	// Everything is the stake and the income in both currencies.
	Everything Scope = iota
	// OnlyETH is the stake and the income in ETH.
	OnlyETH
	// CollectedToken is the income in the token that the coalition holds already. It leaves the hook alone.
	CollectedToken
)

// ClaimOf is what a claim of that scope pays the viewer.
func (r *Row) ClaimOf(scope Scope) (Claim, error) {
	row := *r
	if scope == CollectedToken {
		row.TokenBooks.Uncollected.Clear()
	}
	claim, err := row.Claim()
	switch scope {
	case OnlyETH:
		claim.Token, claim.TokenErr = uint256.Int{}, nil
	case CollectedToken:
		claim = Claim{Token: claim.Token, TokenErr: claim.TokenErr, Won: claim.Won}
	}
	return claim, err
}

// Claim finalizes, settles and collects where needed, and pays a member, in one transaction. The symbol is as for [Read].
// It pays to, or the sender if that is zero.
func (a Actions) Claim(address common.Address, symbol string, scope Scope, to common.Address) wallet.Intent {
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		row, err := Read(ctx, a.Chain, a.Deployment, address, from, symbol)
		if err != nil {
			return wallet.Plan{}, err
		}
		claim, err := row.ClaimOf(scope)
		switch {
		case err != nil:
			return wallet.Plan{}, err
		case !row.Due(a.Chain.Clock().Now()):
			return wallet.Plan{}, errors.New("nothing can be claimed until " + text.DateTime(row.Challenge.FinalizableAt))
		case claim.Empty():
			return wallet.Plan{}, cmp.Or(claim.TokenErr, refusal(clone.NothingToClaimSelector))
		case to == address:
			return wallet.Plan{}, refusal(clone.InvalidRecipientSelector)
		}
		payee, err := recipient.Inspect(ctx, a.Chain, a.Deployment, recipient.Payee, from, cmp.Or(to, from), row.Token.Token)
		if err != nil {
			return wallet.Plan{}, err
		}

		event := clone.FeesClaimedTopic
		if claim.HasStake {
			event = clone.StakeClaimedTopic
		}
		plan := a.plan(address, row.claimCall(&claim, scope, payee.Address), event, from)
		plan.Title, plan.Done = "Claim from the coalition for $"+row.Challenge.Symbol, "Your claim is paid."
		row.describe(&claim, &plan)
		// Each swap adds to the income.
		plan.Terms = wallet.Terms{"stake": claim.Stake, "ethFees": wallet.AtLeast(claim.ETH), "tokenFees": wallet.AtLeast(claim.Token)}
		payee.AddTo(&plan)
		return plan, nil
	}
}

// claimCall leaves out a currency with nothing due, so that it can neither cost gas nor block the rest.
func (r *Row) claimCall(claim *Claim, scope Scope, to common.Address) []byte {
	if scope == CollectedToken {
		return clone.At(r.Coalition).ClaimFees(r.Token.Token, to, false).Data
	}
	var currencies []common.Address
	if !claim.ETH.IsZero() {
		currencies = append(currencies, common.Address{})
	}
	if !claim.Token.IsZero() {
		currencies = append(currencies, r.Token.Token)
	}
	return clone.At(r.Coalition).ClaimAll(currencies, to).Data
}

func (r *Row) describe(claim *Claim, plan *wallet.Plan) {
	add := func(applies bool, label, value string) {
		if applies {
			plan.Lines = append(plan.Lines, wallet.Line{Label: label, Value: value})
		}
	}
	add(claim.HasStake, "Your stake pays", amount.ExactETH(claim.Stake))
	add(!claim.ETH.IsZero(), "Your ETH fees", amount.ExactETH(claim.ETH))
	add(!claim.Token.IsZero(), "Your token fees", r.Asset().Exact(claim.Token))

	result, live := "Result for $"+r.Challenge.Symbol, r.Challenge.Status == throne.StatusLive
	add(live && claim.Won, result, "The throne passes to the coalition")
	add(live && !claim.Won, result, "The holder keeps the throne")
	if claim.TokenErr != nil {
		plan.Warnings = append(plan.Warnings, "The token does not give a usable balance, so this claim leaves it out.")
	}
}
