package wallet

import (
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
)

// errNoShortcut is why a draft of several steps cannot be offered.
var errNoShortcut = errors.New("these steps cannot be confirmed together")

// review checks the plan's steps in the way that takes this wallet the fewest prompts.
func (f *Flow) review(ctx context.Context, w Wallet, from common.Address, plan *Plan) (*Review, error) {
	for _, shortcut := range [...]way{batched, permitted} {
		if !shortcut.fits(plan) || !f.offers(w, shortcut) || shortcut == batched && !f.canBatch(ctx, w, from) {
			continue
		}
		// A rehearsal makes the account look like a contract, so its revert is no proof that the steps would fail.
		if review, err := f.prepare(ctx, draft(from, plan, shortcut)); !barsShortcut(err) {
			return review, err
		}
	}
	return f.prepare(ctx, draft(from, plan, stepwise))
}

func barsShortcut(err error) bool {
	return errors.Is(err, errNoShortcut) || errors.Is(err, chain.ErrNoRehearsal) || isRevert(err)
}

func (f *Flow) offers(w Wallet, shortcut way) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return !f.separate && !slices.Contains(f.unable[shortcut], w.ID)
}

func (f *Flow) giveUp(w Wallet, shortcut way) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.unable[shortcut] = append(f.unable[shortcut], w.ID)
}

// Separate turns a review of several steps into a transaction for each, for the rest of this action.
func (f *Flow) Separate(review *Review) {
	f.update(context.Background(), func() {
		if f.state.Stage == Reviewing && f.state.Review == review && review.way != stepwise {
			f.state.Stage, f.state.Notice, f.separate = Checking, "", true
		}
	})
}
