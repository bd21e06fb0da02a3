package wallet

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

var errNoHash = errors.New("your wallet did not return a transaction hash")

// send hands the reviewed call to the wallet, once, and waits for its outcome.
func (f *Flow) send(ctx context.Context, w Wallet, review *Review) error {
	// The entry is saved first: a reload while the wallet is open must not lose the transaction.
	var entry Transaction
	if !f.update(ctx, func() {
		entry = f.journal.open(review, f.timer.Now())
		f.state.Stage, f.state.Transaction = Signing, entry
	}) {
		return ctx.Err()
	}
	f.nudge()
	failure := make(chan error, 1)
	go func() { failure <- f.submit(w, review, entry.ID) }()

	for ctx.Err() == nil {
		state, changed := f.watch()
		switch tx := &state.Transaction; {
		case tx.Status == Confirmed:
			return nil
		case !tx.Open():
			return errors.New(tx.Explanation())
		case tx.Status == Pending && state.Stage == Signing:
			f.update(ctx, func() { f.state.Stage = Waiting })
		}
		select {
		case err := <-failure:
			if unsent := review.whyUnsent(err); unsent != nil {
				f.update(ctx, func() { f.state.Transaction = Transaction{} })
				return unsent
			}
			if err != nil {
				f.update(ctx, func() { f.state.Stage, f.state.Err = Uncertain, err })
			}
		case <-changed:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// submit outlives the dialog, since the wallet's window does.
func (f *Flow) submit(w Wallet, review *Review, id string) error {
	var hash common.Hash
	var batch string
	var err error
	if review.way == batched {
		batch, err = f.sendBatch(w, review)
	} else if hash, err = f.sendOne(w, review); review.Owners > 0 {
		batch = hash.Hex() // a Safe answers with the hash of its proposal
	}
	unsent := review.whyUnsent(err)
	f.update(context.Background(), func() {
		switch entry := f.journal.find(id); {
		case entry == nil || entry.Status != Requested: // forgotten, or already found by its event
		case err == nil:
			entry.Status, entry.Hash, entry.Batch = Pending, hash, batch
			entry.watch.since, entry.watch.due = f.timer.Now(), f.timer.Now()
			f.journal.save(entry)
		case unsent == nil:
			entry.Doubtful, entry.watch.reason = true, err.Error()
		case f.state.Transaction.ID == id: // the dialog is still there to say why
			f.journal.remove(id)
		default:
			entry.Status, entry.watch.reason = Unsent, unsent.Error()
			f.journal.save(entry)
		}
	})
	f.nudge()
	return err
}

// A request is the argument of eth_sendTransaction or, without its optional fields, one call of a batch.
type request struct {
	To      common.Address  `json:"to"`
	Data    hexutil.Bytes   `json:"data"`
	Value   string          `json:"value"`
	From    *common.Address `json:"from,omitempty"`
	ChainID string          `json:"chainId,omitempty"`
	Gas     hexutil.Uint64  `json:"gas,omitempty"`
}

func (f *Flow) sendOne(w Wallet, review *Review) (hash common.Hash, err error) {
	call := request{To: review.To, Data: review.Data, Value: review.Value.Hex(), From: &review.From, ChainID: hexutil.EncodeUint64(f.chain.ChainID())}
	// Fees are the wallet's business, and so is gas for a contract account, which wraps the call,
	// unless its estimate would starve an inner call.
	if !review.contractAccount || review.SpareGas > 0 {
		call.Gas = hexutil.Uint64(GasLimit(review.Gas, review.SpareGas))
	}
	result, err := ask(context.Background(), w, "eth_sendTransaction", &call)
	if err == nil && (json.Unmarshal(result, &hash) != nil || hash == common.Hash{}) {
		err = errNoHash
	}
	return hash, err
}
