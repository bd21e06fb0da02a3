// Package keeper finalizes challenges that are due, claims for one wallet, and defends thrones within a budget.
//
// It works out what to do from the chain at one block, and signs that with the wallet's nonce at the same block. So
// whatever it has forgotten or misread, a second transaction for the same job competes with the first for one nonce,
// and only one is mined. The journal covers the rest: a stake counts against its budget from the moment it is signed.
package keeper

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/holiman/uint256"

	"throne/cmd/throne/internal/sending"
	"throne/cmd/throne/internal/signer"
	"throne/wasm/chain"
	"throne/wasm/deployment"
)

// Keeper acts for the wallet of its journal.
type Keeper struct {
	Chain      *chain.Client
	Deployment *deployment.File
	Journal    *Journal
	// Signer is nil in a dry run.
	Signer *signer.Signer
	Report func(Event)

	// Tickers, unless there are none, are the only ones whose challenges it finalizes, beside those that it defends.
	Tickers []string
	// Budgets are the tickers to defend, each with the most that may be staked for it, in wei.
	Budgets map[string]uint256.Int
	// Before is how many seconds before the close of staking it defends.
	Before uint64
	// ClaimEvery is the least time, in seconds, between two claims of the same fees.
	ClaimEvery  uint64
	MaxGasPrice uint256.Int
	// Patience is how long a round waits for a transaction to be mined.
	Patience time.Duration

	tickersExist bool
	searchAt     uint64             // for what the wallet can claim
	restsUntil   map[purpose]uint64 // chores that could not be done
	said         map[string]string  // the last word on each subject
}

// ErrUnknownTicker is a failure that no later round will mend.
var ErrUnknownTicker = errors.New("no such ticker is registered")

// Round does all that is due now, one transaction at a time. It fails with [sending.ErrWaiting] if one is stuck.
func (k *Keeper) Round(ctx context.Context) error {
	if k.said == nil {
		k.said, k.restsUntil = map[string]string{}, map[purpose]uint64{}
	}
	for {
		t, err := k.look(ctx)
		if err != nil {
			return err
		}
		tx, err := t.next(ctx)
		if tx == nil || err != nil {
			return err
		}
		if err := sending.Broadcast(ctx, k.Chain, k.Journal.Wallet, &tx.Signed); err != nil {
			return fmt.Errorf("cannot send %s: %w", tx.Hash, err)
		}
		t.sayOnce("transaction", tx.event(Sent, tx.Title+": sent as "+tx.Hash.Hex()+"."))
		if _, err := sending.Await(ctx, k.Chain, k.Journal.Wallet, &tx.Signed, k.Patience); errors.Is(err, sending.ErrWaiting) {
			return fmt.Errorf("transaction %s: %w", tx.Hash, err)
		}
	}
}
