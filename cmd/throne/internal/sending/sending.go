// Package sending prices, sends and follows transactions that the CLI signs itself.
package sending

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/throne/internal/signer"
	"throne/wasm/chain"
	"throne/wasm/wallet"
)

// A Courier sends an account's calls, one at a time.
type Courier struct {
	Chain  *chain.Client
	Signer *signer.Signer
	// Patience is how long to wait for each receipt.
	Patience time.Duration
	// Sent hears of each transaction before it leaves, so that its hash is known whatever happens next.
	Sent func(step int, hash common.Hash)
}

// Receipt is a call that was mined and did what it was for.
type Receipt struct {
	Hash   common.Hash `json:"hash"`
	Block  uint64      `json:"block"`
	Result string      `json:"result"`
}

// Send returns the receipts of the steps that went through, also with an error. Each is simulated again first.
func (c *Courier) Send(ctx context.Context, steps []wallet.Plan) ([]Receipt, error) {
	receipts := []Receipt{}
	for i := range steps {
		receipt, err := c.send(ctx, i, &steps[i])
		if err != nil && len(steps) > 1 {
			err = fmt.Errorf("step %d of %d: %w", i+1, len(steps), err)
		}
		if err != nil {
			return receipts, err
		}
		receipts = append(receipts, receipt)
	}
	return receipts, nil
}

func (c *Courier) send(ctx context.Context, step int, plan *wallet.Plan) (Receipt, error) {
	tx, err := c.sign(ctx, plan)
	if err != nil {
		return Receipt{}, fmt.Errorf("it was not sent: %w", err)
	}
	c.Sent(step, tx.Hash)
	if err := Broadcast(ctx, c.Chain, c.Signer.Address, &tx); err != nil && !chain.Unanswered(err) {
		return Receipt{}, fmt.Errorf("transaction %s was not accepted: %w", tx.Hash, err)
	}
	mined, err := Await(ctx, c.Chain, c.Signer.Address, &tx, c.Patience)
	switch {
	case errors.Is(err, ErrWaiting):
		return Receipt{}, fmt.Errorf("transaction %s has no receipt yet, and may still be mined: look it up before you run this again", tx.Hash)
	case err != nil:
		return Receipt{}, fmt.Errorf("transaction %s was not mined: %w; look at the account before you run this again", tx.Hash, err)
	case !mined.Success:
		_, cause := c.simulate(ctx, plan) // a receipt holds no reason
		return Receipt{}, fmt.Errorf("transaction %s reverted, which cost only its gas: %w", tx.Hash, cmp.Or(cause, errors.New("it would run now, so try again")))
	}
	result, err := resultOf(plan, mined)
	return Receipt{tx.Hash, mined.Block, result}, err
}

func (c *Courier) sign(ctx context.Context, plan *wallet.Plan) (signer.Signed, error) {
	gas, err := c.simulate(ctx, plan)
	if err != nil {
		return signer.Signed{}, err
	}
	from, err := c.Chain.Sender(ctx, 0, c.Signer.Address)
	if err != nil {
		return signer.Signed{}, err
	}
	if from.Pending > from.Nonce { // it may be this very action, from a run that was interrupted
		return signer.Signed{}, errors.New("the account has a transaction that is not mined yet: wait for it, or replace it")
	}
	request, err := Pricing{}.Request(c.Chain.ChainID(), from, c.message(plan), wallet.GasLimit(gas, plan.SpareGas))
	if err != nil {
		return signer.Signed{}, err
	}
	return c.Signer.Sign(ctx, request)
}

func (c *Courier) message(plan *wallet.Plan) chain.Message {
	return chain.Message{From: c.Signer.Address, To: plan.To, Data: plan.Data, Value: plan.Value}
}

func (c *Courier) simulate(ctx context.Context, plan *wallet.Plan) (gas uint64, err error) {
	simulation, err := c.Chain.Simulate(ctx, c.message(plan))
	if revert, ok := errors.AsType[*chain.Revert](err); ok && plan.Explain != nil && len(revert.Data) > 0 {
		err = cmp.Or(plan.Explain(revert.Data), err)
	}
	return simulation.Gas, err
}

// resultOf words a success, which counts only with the plan's event, if it names one.
func resultOf(plan *wallet.Plan, mined *chain.Receipt) (string, error) {
	if len(plan.Proof.Topics) == 0 {
		return plan.Done, nil
	}
	proof := slices.IndexFunc(mined.Logs, func(log chain.Log) bool { return plan.Proof.Matches(&log) })
	switch {
	case proof < 0:
		return "", fmt.Errorf("transaction %s was mined without its effect: %s", mined.Hash, cmp.Or(plan.Undone, "look it up before you run this again"))
	case plan.Report != nil:
		return plan.Report(&mined.Logs[proof]), nil
	}
	return plan.Done, nil
}
