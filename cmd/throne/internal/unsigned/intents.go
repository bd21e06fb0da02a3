package unsigned

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/wallet"
)

// An IntentError is the failure of one of several intents.
type IntentError struct {
	Index int
	Cause error
}

func (e *IntentError) Error() string { return e.Cause.Error() }
func (e *IntentError) Unwrap() error { return e.Cause }

// FromIntents returns every step of some intents, checked as the site checks them. One intent's steps are simulated
// in a row, so the intents must not depend on each other.
func FromIntents(ctx context.Context, client *chain.Client, file *deployment.File, from common.Address, intents ...wallet.Intent) (*Transaction, error) {
	tx := New(file.ChainID, from)
	tx.again = func(ctx context.Context) (*Transaction, error) {
		return FromIntents(ctx, client, file, from, intents...)
	}
	for i, intent := range intents {
		plan, err := intent(ctx, from)
		if err == nil {
			err = tx.addChecked(ctx, client, file, &plan)
		}
		if err != nil {
			return nil, &IntentError{i, err}
		}
	}
	for i := range tx.steps {
		tx.describe(i)
	}
	tx.State("Network fee", "about "+amount.ShortETH(tx.fee))
	tx.State("Checks", cmp.Or(tx.checks, "Simulated; contract code matches"))
	return tx, nil
}

func (tx *Transaction) addChecked(ctx context.Context, client *chain.Client, file *deployment.File, plan *wallet.Plan) error {
	steps := plan.Steps()
	if steps[len(steps)-1].More {
		return fmt.Errorf("only the first step of this action can be prepared (%s): send it from the site", plan.Title)
	}
	review, err := wallet.Check(ctx, client, file, tx.From, plan)
	if errors.Is(err, chain.ErrNoRehearsal) {
		tx.Warn("The RPC cannot simulate calls in a row, so only the first was simulated and priced.")
		review, err = wallet.Check(ctx, client, file, tx.From, &steps[0])
	}
	if err != nil {
		return err
	}
	for _, step := range steps {
		tx.add(step)
	}
	if last := len(steps) - 1; steps[last].SpareGas > 0 {
		limit := wallet.GasLimit(review.Gas, steps[last].SpareGas)
		tx.Calls[len(tx.Calls)-1].gasLimit = limit
		tx.Warn(fmt.Sprintf("Give this call a gas limit of %d. With no more than a node's estimate, it can leave a part undone.", limit))
	}
	if !review.Verified {
		tx.checks = "Simulated; no code hash is listed for " + review.To.Hex()
	}
	tx.fee, err = amount.Add(tx.fee, review.Fee)
	return err
}

func (tx *Transaction) describe(i int) {
	step, label := &tx.steps[i], "Action"
	if len(tx.steps) > 1 {
		label = fmt.Sprintf("Step %d of %d", i+1, len(tx.steps))
	}
	tx.State(label, step.Title)
	if !step.Value.IsZero() {
		tx.State("You send", amount.ExactETH(step.Value))
	}
	for _, line := range step.Lines {
		if !line.Ahead {
			tx.State(line.Label, line.Value)
		}
	}
	for _, warning := range step.Warnings {
		tx.Warn(warning)
	}
}

// Recheck fails if consent to the transaction no longer covers what its intents would do now.
func (tx *Transaction) Recheck(ctx context.Context) error {
	if tx.again == nil {
		return nil
	}
	now, err := tx.again(ctx)
	switch {
	case err != nil:
		return err
	case !slices.EqualFunc(tx.steps, now.steps, func(agreed, later wallet.Plan) bool { return agreed.SameTerms(&later) }):
		return errors.New("the terms changed while you were reading: run it again to see the new ones")
	case new(uint256.Int).Rsh(&now.fee, 1).Gt(&tx.fee):
		return errors.New("the network fee has more than doubled: run it again to see the new one")
	}
	return nil
}
