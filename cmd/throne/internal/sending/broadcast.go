package sending

import (
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/throne/internal/signer"
	"throne/wasm/chain"
)

// The ends of a wait, other than a receipt.
var (
	ErrReplaced = errors.New("another transaction from the account has taken its place")
	ErrWaiting  = errors.New("it has not been mined yet")
)

// Broadcast offers a signed transaction to the chain. Doing so again is harmless, and no error.
func Broadcast(ctx context.Context, client *chain.Client, from common.Address, tx *signer.Signed) error {
	refusal := client.SendRaw(ctx, tx.Raw)
	if refusal == nil {
		return nil
	}
	// Nodes word "I have it already" in many ways, so ask.
	p, err := client.Progress(ctx, tx.Hash, from)
	switch {
	case err != nil:
		return err
	case p.Receipt != nil || p.SentNonce != nil || p.Nonce > tx.Nonce:
		return nil
	}
	return refusal
}

// Await waits until the transaction's nonce is used, through failures of the RPC, for about as long as patience.
func Await(ctx context.Context, client *chain.Client, from common.Address, tx *signer.Signed, patience time.Duration) (*chain.Receipt, error) {
	const shortest, longest = 50 * time.Millisecond, 2 * time.Second
	passed := false
	for start, pause := time.Now(), shortest; ; pause = min(2*pause, longest) {
		p, err := client.Progress(ctx, tx.Hash, from)
		switch {
		case p.Receipt != nil:
			return p.Receipt, nil
		case p.Nonce > tx.Nonce && passed:
			return nil, ErrReplaced
		case p.Nonce > tx.Nonce:
			passed = true // a node may count a transaction a moment before it has the receipt
		case time.Since(start) >= patience:
			return nil, errors.Join(ErrWaiting, err)
		}
		if err := (chain.SystemTimer{}).Sleep(ctx, pause); err != nil {
			return nil, errors.Join(ErrWaiting, err)
		}
	}
}
