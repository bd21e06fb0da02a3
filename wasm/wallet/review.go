package wallet

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
)

// gasReserve is 0.002 ETH: four million gas at the highest base fee reported on Robinhood Chain
// (0.47 gwei), enough for an action and for the later one that takes the money out again.
const gasReserve = 2_000_000_000_000_000

// Spendable is what a "Max" button may offer of an ETH balance: all but a reserve for gas.
func Spendable(balance uint256.Int) uint256.Int {
	return amount.SubOrZero(balance, amount.New(gasReserve))
}

var errNoProof = errors.New("this action names no event that would prove it, so it was not sent")

// A Review is a plan that has passed its checks. It never changes once made.
type Review struct {
	Plan
	// Before lists the earlier steps that are confirmed together with the Plan, as a batch or by a signature.
	Before []Plan
	From   common.Address
	// Gas is the node's estimate, and Fee its price in wei now. The wallet sets the actual fee.
	Gas uint64
	Fee uint256.Int
	// Verified says that the deployment lists a code hash for To, and that the chain agrees.
	Verified bool
	// Duplicate says that the same transaction was already requested and has just gone through or still may.
	Duplicate bool
	// Owners is how many must sign if From is a Safe, and otherwise zero.
	Owners uint64

	way way
	// unsigned is Data as it was reviewed, once it carries a permit.
	unsigned        []byte
	made            time.Time
	block, nonce    uint64
	contractAccount bool
}

// GasLimit leaves room above an estimate for state that changes before inclusion. What is not used is not paid for.
func GasLimit(estimate, spare uint64) uint64 { return estimate + estimate/4 + spare }

func (r *Review) feeDoubledSince(earlier *Review) bool {
	var half uint256.Int
	return half.Rsh(&r.Fee, 1).Gt(&earlier.Fee)
}

// simulationError is a contract's refusal before anything was sent.
type simulationError struct{ cause error }

func (e *simulationError) Error() string { return e.cause.Error() }
func (e *simulationError) Unwrap() error { return e.cause }

func isRevert(err error) bool {
	_, is := errors.AsType[*simulationError](err)
	return is
}

// Check reviews all of a plan's steps together, for a program that has no Flow. It fails with
// [chain.ErrNoRehearsal] if there are several and the node cannot simulate them as one.
func Check(ctx context.Context, client *chain.Client, file *deployment.File, from common.Address, plan *Plan) (*Review, error) {
	review := draft(from, plan, batched)
	if len(review.Then) > 0 {
		return nil, chain.ErrNoRehearsal
	}
	if err := review.check(ctx, client, file); err != nil {
		return nil, err
	}
	return review, nil
}

// prepare returns a checked copy of a draft, or of an earlier review.
func (f *Flow) prepare(ctx context.Context, unchecked *Review) (*Review, error) {
	review := *unchecked
	review.made = f.timer.Now()
	if err := review.check(ctx, f.chain, f.session.config.Deployment); err != nil {
		return nil, err
	}
	review.Duplicate = f.repeats(review.From, &review.Plan)
	return &review, nil
}

// check verifies the review's contracts, simulates its calls and prices their gas.
func (r *Review) check(ctx context.Context, client *chain.Client, file *deployment.File) error {
	if !r.Proof.valid() {
		return errNoProof
	}
	head, err := client.Header(ctx, 0)
	if err != nil {
		return err
	}
	r.block = head.Number
	if err := checkCode(ctx, client, file, r); err != nil {
		return err
	}
	if r.contractAccount {
		if r.way == permitted { // its signature would take each of its owners
			return errNoShortcut
		}
		if r.Owners, err = ownersNeeded(ctx, client, r.From); err != nil {
			return err
		}
	}

	var simulation chain.Simulation
	if calls := r.Calls(); r.way == stepwise {
		simulation, err = client.Simulate(ctx, calls[0])
	} else {
		simulation, err = client.SimulateAll(ctx, calls...)
	}
	var revert *chain.Revert
	switch {
	case errors.As(err, &revert):
		return &simulationError{explainRevert(revert, r.Explain)}
	case chain.KindOf(err) == chain.Unfunded:
		return errors.New("your account cannot pay " + amount.ExactETH(r.Value) + " and the gas: lower the amount or add ETH")
	case err != nil:
		return err
	}
	r.Gas, r.nonce = simulation.Gas, simulation.Nonce
	if r.Fee, err = amount.Mul(amount.New(simulation.Gas), simulation.GasPrice); err != nil {
		return err
	}
	return r.checkFunds(simulation.Balance)
}

// repeats reports whether the plan would do again what is still open, or what has gone through only
// since this action began, so that the user cannot have known of it.
func (f *Flow) repeats(from common.Address, plan *Plan) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	defer f.nudge()
	f.journal.adopt(f.timer.Now())
	for i := range f.journal.entries {
		entry := &f.journal.entries[i]
		unknown := entry.Open() || entry.Status == Confirmed && !slices.Contains(f.doneAtStart, entry.ID)
		if unknown && entry.repeats(from, plan) {
			return true
		}
	}
	return false
}

// checkFunds leaves gas out for a contract account, since whoever executes its call pays that.
func (r *Review) checkFunds(balance uint256.Int) error {
	needed, err := amount.Add(r.Value, r.Fee)
	if r.contractAccount {
		needed, err = r.Value, nil
	}
	if err != nil || !balance.Lt(&needed) {
		return err
	}
	return errors.New("this needs " + amount.ExactETH(needed) + " with gas, and your account has " +
		amount.ExactETH(balance) + ": lower the amount or add ETH")
}

func explainRevert(revert *chain.Revert, explain func([]byte) error) error {
	if explain != nil && len(revert.Data) > 0 {
		if err := explain(revert.Data); err != nil {
			return err
		}
	}
	return revert
}
