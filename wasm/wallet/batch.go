package wallet

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// EIP-5792: several calls behind one confirmation.
const (
	// batchPatience bounds a question about batches. A wallet app in the background answers none.
	batchPatience = 3 * time.Second
	maxBatchID    = 8194

	statusNotIncluded = 400
)

// noBatchCodes are the errors, beside those of any unknown method, with which a wallet turns a batch down unsent.
var noBatchCodes = []int{
	codeUnauthorized, codeUnsupported, codeMethodNotFound, codeInvalidParams,
	-32600, -32004, 5101, // an invalid request, and two more kinds of unsupported method
	5700, 5710, 5740, 5750, 5760,
}

var errNoBatchID = errors.New("your wallet did not say what became of the batch")

// canBatch asks whether the wallet runs batches atomically as it is. One that is only "ready" would
// first have to delegate the account to a contract, which no review here covers.
func (f *Flow) canBatch(ctx context.Context, w Wallet, from common.Address) bool {
	chainID := hexutil.EncodeUint64(f.chain.ChainID())
	var byChain map[string]struct {
		Atomic      struct{ Status string }
		AtomicBatch struct{ Supported bool } // as Safe still says it
	}
	askBriefly(ctx, w, &byChain, "wallet_getCapabilities", from, []string{chainID})
	ours := byChain[chainID]
	if ours.Atomic.Status == "" && !ours.AtomicBatch.Supported {
		ours = byChain["0x0"] // what holds on every chain
	}
	return ours.Atomic.Status == "supported" || ours.Atomic.Status == "" && ours.AtomicBatch.Supported
}

// askBriefly fills what it can of answer. To its callers, no answer is an answer.
func askBriefly(ctx context.Context, w Wallet, answer any, method string, params ...any) {
	ctx, cancel := context.WithTimeout(ctx, batchPatience)
	defer cancel()
	result, _ := ask(ctx, w, method, params...)
	_ = json.Unmarshal(result, answer)
}

// batchRequest is the argument of wallet_sendCalls.
type batchRequest struct {
	Version        string         `json:"version"`
	ChainID        string         `json:"chainId"`
	From           common.Address `json:"from"`
	AtomicRequired bool           `json:"atomicRequired"`
	Calls          []request      `json:"calls"`
}

// sendBatch returns the wallet's id for the review's calls.
func (f *Flow) sendBatch(w Wallet, review *Review) (id string, err error) {
	var calls []request
	for _, call := range review.Calls() {
		calls = append(calls, request{To: call.To, Data: call.Data, Value: call.Value.Hex()})
	}
	result, err := ask(context.Background(), w, "wallet_sendCalls", batchRequest{"2.0.0", hexutil.EncodeUint64(f.chain.ChainID()), review.From, true, calls})
	var sent struct{ ID string }
	if json.Unmarshal(result, &sent.ID) != nil { // before version 2, the id came alone
		_ = json.Unmarshal(result, &sent)
	}
	if err == nil && (sent.ID == "" || len(sent.ID) > maxBatchID) {
		err = errNoBatchID
	}
	if cannotBatch(err) || err != nil && whyUnsent(err, &review.Plan) == nil {
		f.giveUp(w, batched)
	}
	return sent.ID, err
}

// cannotBatch reports a failure that came before any broadcast, and that separate transactions may not meet.
func cannotBatch(err error) bool {
	return has(err, noBatchCodes...) ||
		says(err, "not support", "unsupported", "not implemented", "does not exist", "method not found", "unknown method", "revert")
}

// askAfter asks the wallet what became of a batch or a proposal. Its word can name the transaction to
// judge or say that there will be none, but never counts as success.
func (f *Flow) askAfter(ctx context.Context, t *Transaction) {
	session := f.session.State()
	if !session.Connected || session.Account != t.From {
		return
	}
	var batch struct {
		Status   int
		Receipts []struct{ TransactionHash common.Hash }
	}
	askBriefly(ctx, session.Wallet, &batch, "wallet_getCallsStatus", t.Batch)
	if n := len(batch.Receipts); n > 0 && batch.Receipts[n-1].TransactionHash != (common.Hash{}) {
		t.Hash = batch.Receipts[n-1].TransactionHash
	} else if batch.Status == statusNotIncluded {
		t.Status, t.Hash, t.watch.reason = Unsent, common.Hash{}, "it was rejected or dropped in your wallet, and did not happen"
	}
}
