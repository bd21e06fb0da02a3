package keeper

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/holiman/uint256"

	"throne/cmd/throne/internal/sending"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/wallet"
)

// The kinds of job, beside those of claims. All but a stake and a cancellation are chores, which can wait.
const (
	stake    = "stake"
	finalize = "finalize"
	cancel   = "cancel"
)

// purpose tells one job from another. Transactions with the same purpose do the same.
type purpose struct {
	Kind      string      `json:"job"`
	Symbol    string      `json:"symbol,omitempty"`
	Challenge uint64      `json:"challenge,omitempty"`
	Value     amount.JSON `json:"value,omitzero"`
	// Of is what a claim takes.
	Of string `json:"of,omitempty"`
}

type job struct {
	purpose
	name   string // reads on from "Cannot"
	intent wallet.Intent
	// worth, unless zero, is all that the job brings in. It is left for later if its gas costs more.
	worth uint256.Int
}

var errNotWorthGas = errors.New("it is not worth its gas")

// next returns the transaction to send now, already in the journal, or nil if there is nothing to do.
func (t *turn) next(ctx context.Context) (*entry, error) {
	switch {
	case t.Signer == nil:
		return nil, t.rehearse(ctx)
	case t.pending == nil && t.sender.Pending > t.sender.Nonce:
		return nil, errors.New("the wallet has a transaction waiting that is not this keeper's: wait for it, or replace it")
	case t.Journal.signedBeyond(t.sender.Nonce):
		return t.replay(ctx)
	}
	defences, err := t.defences()
	if err != nil {
		return nil, err
	}
	if tx, err := t.first(ctx, defences); tx != nil || err != nil {
		return tx, err
	}
	chores, err := t.chores(ctx)
	if err != nil {
		return nil, err
	}
	if tx, err := t.first(ctx, chores); tx != nil || err != nil || t.pending == nil {
		return tx, err
	}
	return t.cancel(ctx)
}

// replay fills a nonce that a reorg has freed below others. Those may be mined the moment that it is, so it must not
// take on their jobs: it does what it did before, or nothing.
func (t *turn) replay(ctx context.Context) (*entry, error) {
	var same []job
	switch {
	case t.pending == nil:
	case t.pending.Kind == stake:
		same = t.stillNeeded(t.pending)
	default:
		chores, err := t.chores(ctx)
		if err != nil {
			return nil, err
		}
		same = slices.DeleteFunc(chores, func(j job) bool { return !t.isPending(j) })
	}
	if tx, err := t.first(ctx, same); tx != nil || err != nil {
		return tx, err
	}
	return t.cancel(ctx)
}

func (t *turn) isPending(j job) bool { return t.pending != nil && t.pending.purpose == j.purpose }

// first returns the transaction of the job that is under way, or else of the first that can be done.
func (t *turn) first(ctx context.Context, jobs []job) (*entry, error) {
	if i := slices.IndexFunc(jobs, t.isPending); i > 0 {
		jobs[0], jobs[i] = jobs[i], jobs[0]
	}
	for _, j := range jobs {
		if t.isPending(j) && !t.underpriced() {
			return t.pending, nil
		}
		review, err := t.review(ctx, j)
		if err != nil {
			return nil, err
		}
		if review != nil {
			return t.sign(ctx, j.purpose, review.Title, review.Calls()[0], wallet.GasLimit(review.Gas, review.SpareGas))
		}
	}
	return nil, nil
}

// underpriced is the one reason to sign the same job again. A higher tip buys nothing on this chain.
func (t *turn) underpriced() bool { return t.sender.GasPrice.Gt((*uint256.Int)(&t.pending.FeeCap)) }

// review checks a job as the site would. If the job cannot be done, it says why and returns nil. An error is the RPC's.
func (t *turn) review(ctx context.Context, j job) (review *wallet.Review, err error) {
	plan, err := j.intent(ctx, t.Journal.Wallet)
	if err == nil {
		review, err = wallet.Check(ctx, t.Chain, t.Deployment, t.Journal.Wallet, &plan)
	}
	if err == nil && !j.worth.IsZero() && !j.worth.Gt(&review.Fee) {
		err = errNotWorthGas
	}
	switch kind := chain.KindOf(err); {
	case err == nil:
		return review, nil
	case ctx.Err() != nil, kind != 0 && kind != chain.Reverted && kind != chain.Unfunded:
		return nil, err
	case !errors.Is(err, errNotWorthGas):
		t.sayOnce(j.name, j.event(Warning, fmt.Sprintf("Cannot %s: %v.", j.name, err)))
	}
	t.restsUntil[j.purpose] = t.now + choreRest
	return nil, nil
}

// cancel uses up the nonce, so that what was signed with it can no longer be mined.
func (t *turn) cancel(ctx context.Context) (*entry, error) {
	if t.pending != nil && t.pending.Kind == cancel && !t.underpriced() {
		return t.pending, nil
	}
	nothing := chain.Message{From: t.Journal.Wallet, To: t.Journal.Wallet}
	simulation, err := t.Chain.Simulate(ctx, nothing)
	if err != nil {
		return nil, err
	}
	return t.sign(ctx, purpose{Kind: cancel}, "Cancel a transaction that is no longer needed", nothing, wallet.GasLimit(simulation.Gas, 0))
}

func (t *turn) sign(ctx context.Context, p purpose, title string, m chain.Message, gas uint64) (*entry, error) {
	if m.Value != uint256.Int(p.Value) { // the budget counts the one, and the chain takes the other
		return nil, fmt.Errorf("%s: its plan sends %s, which is not what was budgeted", title, amount.ExactETH(m.Value))
	}
	pricing := sending.Pricing{Most: t.MaxGasPrice}
	if t.pending != nil {
		pricing.Replaces = &t.pending.Signed
	}
	request, err := pricing.Request(t.head.ChainID, t.sender, m, gas)
	e := &entry{purpose: p, Title: title, SignedAt: t.now}
	if err == nil {
		e.Signed, err = t.Signer.Sign(ctx, request)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", title, err)
	}
	return e, t.Journal.enter(e)
}

// rehearse is a dry run's turn: it checks every job that is due, and tells of each once.
func (t *turn) rehearse(ctx context.Context) error {
	defences, err1 := t.defences()
	chores, err2 := t.chores(ctx)
	for _, j := range slices.Concat(defences, chores) {
		review, err := t.review(ctx, j)
		if err != nil {
			return err
		}
		if review != nil {
			t.sayOnce(j.name, j.event(Planned, review.Title+": it would be sent now."))
			t.restsUntil[j.purpose] = t.now + choreRest
		}
	}
	return errors.Join(err1, err2)
}
