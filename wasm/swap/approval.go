package swap

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/wallet"
)

// Approval is the step that lets a spender take exactly an amount of a token. More steps follow it.
func Approval(token Asset, value uint256.Int, owner, spender common.Address, spenderName string) wallet.Plan {
	return wallet.Plan{
		Title: "Approve " + token.Short(value) + " for " + spenderName,
		Done:  "The approval is in place.",
		To:    token.Address,
		Data:  erc20.At(token.Address).Approve(spender, value).Data,
		Lines: []wallet.Line{
			{Label: "Exactly", Value: token.Exact(value)},
			{Label: "Spender", Value: spender.Hex()},
		},
		Terms: wallet.Terms{"approved": wallet.AtMost(value)},
		Proof: wallet.Event{
			Address: token.Address,
			Topics:  []common.Hash{erc20.ApprovalTopic, wallet.AddressTopic(owner), wallet.AddressTopic(spender)},
		},
		More: true,
	}
}

// An Allowance is how much of an owner's token a spender may take now.
type Allowance struct {
	Token          Asset
	Owner, Spender common.Address
	SpenderName    string
	Amount         uint256.Int
}

// Raise returns the next step towards allowing exactly value. That is the Approval, unless the token
// changes an allowance only from zero, as USDT does on Ethereum: it is then a reset, which the Approval follows.
func (a *Allowance) Raise(ctx context.Context, client *chain.Client, value uint256.Int) (wallet.Plan, error) {
	token := erc20.At(a.Token.Address)
	approval := Approval(a.Token, value, a.Owner, a.Spender, a.SpenderName)
	if ok, err := accepts(ctx, client, a.Owner, token.Approve(a.Spender, value)); ok || err != nil {
		return approval, err
	}
	refused := errors.New(a.Token.Symbol + " refuses an approval for " + a.SpenderName + ": it may be paused, or block your wallet")
	if a.Amount.IsZero() {
		return wallet.Plan{}, refused
	}

	// The reset is worth paying for only if the approval then goes through.
	plan := Approval(a.Token, uint256.Int{}, a.Owner, a.Spender, a.SpenderName)
	results, err := client.Rehearse(ctx,
		chain.Message{From: a.Owner, To: plan.To, Data: plan.Data},
		chain.Message{From: a.Owner, To: plan.To, Data: token.Approve(a.Spender, value).Data})
	switch {
	case errors.Is(err, chain.ErrNoRehearsal): // the flow still simulates the reset itself
	case err != nil:
		return wallet.Plan{}, err
	case results[0].Success && !results[1].Success:
		return wallet.Plan{}, refused
	}
	plan.Title, plan.Done = "Reset the approval of "+a.Token.Symbol+" for "+a.SpenderName, "The old approval is cleared."
	plan.Lines = append(plan.Lines, wallet.Line{
		Label: "Why", Value: "This token takes a new approval only once the old one, of " + a.Token.Exact(a.Amount) + ", is zero",
	})
	plan.Terms = wallet.Terms{"cleared": a.Amount}
	return wallet.Sequence(plan, approval), nil
}
