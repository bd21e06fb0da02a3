package wallet

import (
	"bytes"
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
)

// Limits on one search for a proof. The next poll goes on from where it stopped.
const (
	searchRequests   = 4
	searchCandidates = 4
)

// examine brings t up to date with the chain. Success is only ever concluded from t's own event.
func (f *Flow) examine(ctx context.Context, t *Transaction) error {
	nonceUsed := false
	if t.Hash != (common.Hash{}) {
		progress, err := f.chain.Progress(ctx, t.Hash, t.From)
		if err != nil {
			return err
		}
		if progress.Receipt != nil {
			f.judge(ctx, t, progress.Receipt)
			return nil
		}
		if progress.SentNonce != nil {
			t.Nonce = *progress.SentNonce
		}
		nonceUsed = !t.ContractAccount && t.Batch == "" && progress.Nonce > t.Nonce
		if progress.SentNonce != nil && !nonceUsed {
			return nil // the node has it and its turn has not come, so there is nothing to search for
		}
	}

	complete, err := f.search(ctx, t)
	if complete && t.Status == Pending {
		if nonceUsed && t.watch.suspected {
			t.Status = Replaced
		}
		t.watch.suspected = nonceUsed
	}
	switch {
	case !t.Open():
	case t.watch.cutoffBlock != 0 && t.Searched >= t.watch.cutoffBlock:
		t.Status, t.Hash = Expired, common.Hash{}
	case t.Batch != "":
		f.askAfter(ctx, t)
	}
	return err
}

func (f *Flow) judge(ctx context.Context, t *Transaction, receipt *chain.Receipt) {
	if !receipt.Success {
		if t.Status = Reverted; t.Batch != "" { // its last call alone would fail for want of the others
			return
		}
		// A receipt holds no reason. Replaying the call usually finds it, while the node keeps that block.
		_, err := f.chain.Call(ctx, receipt.Block, chain.Message{From: t.From, To: t.To, Data: t.Data, Value: uint256.Int(t.Value)})
		var revert *chain.Revert
		if errors.As(err, &revert) {
			t.watch.reason = explainRevert(revert, t.plan().Explain).Error()
		}
		return
	}
	t.Status = Ineffective
	for i := range receipt.Logs {
		if log := &receipt.Logs[i]; t.Proof.Matches(log) {
			t.confirm(log)
		}
	}
}

// search looks for t's proof under any hash, which finds a transaction that was sped up, executed by
// a multisig or sent without the wallet saying so. It reports whether it read up to the latest block.
func (f *Flow) search(ctx context.Context, t *Transaction) (complete bool, err error) {
	head, err := f.chain.Header(ctx, 0)
	if err != nil {
		return false, err
	}
	if t.Cutoff.At != 0 && head.Time > t.Cutoff.At && t.watch.cutoffBlock == 0 {
		t.watch.cutoffBlock = head.Number
	}
	filter := chain.Filter{Address: t.Proof.Address, From: t.Searched + 1}
	for _, topic := range t.Proof.Topics {
		var choices []common.Hash
		if topic != (common.Hash{}) {
			choices = append(choices, topic)
		}
		filter.Topics = append(filter.Topics, choices)
	}
	scan, scanErr := f.chain.ScanLogs(ctx, filter, chain.Cursor{}, head.Number, searchRequests)

	for i := range scan.Logs {
		log := &scan.Logs[i]
		if i >= searchCandidates && log.Block > scan.Logs[i-1].Block {
			t.Searched = log.Block - 1
			return false, nil
		}
		ours, undecided, err := f.owns(ctx, t, log)
		if undecided || err != nil {
			return false, err
		}
		if ours {
			f.chain.Require(log.Block)
			t.Hash = log.TxHash
			t.confirm(log)
			return true, nil
		}
	}
	// A reply can be wrongly empty, so a block is passed only when two searches have covered it.
	reached := max(filter.From, scan.Cursor.Next) - 1
	t.Searched, t.watch.searchedOnce = max(t.Searched, min(reached, t.watch.searchedOnce)), reached
	return scan.Complete, scanErr
}

// owns reports whether a log that matches t's proof came from t.
func (f *Flow) owns(ctx context.Context, t *Transaction, log *chain.Log) (ours, undecided bool, err error) {
	if t.Proposed() {
		ours, err = f.executes(ctx, t, log.TxHash)
		return ours, false, err
	}
	if taken, contested := f.rivalClaims(t, log); taken || contested {
		return false, contested, nil
	}
	sent, err := f.chain.Sent(ctx, log.TxHash)
	return err == nil && t.carriedBy(&sent), false, err
}

// rivalClaims keeps one event from proving two actions. The log is taken if another entry has its
// hash, and contested while a later repeat of t, which is still open, may turn out to own it.
func (f *Flow) rivalClaims(t *Transaction, log *chain.Log) (taken, contested bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	later := false
	for i := range f.journal.entries {
		switch rival := &f.journal.entries[i]; {
		case rival.ID == t.ID:
			later = true
		case rival.Hash == log.TxHash:
			return true, false
		case later && rival.Open() && rival.Searched < log.Block:
			contested = contested || rival.From == t.From && rival.Value == t.Value && bytes.Equal(rival.Data, t.Data)
		}
	}
	return false, contested
}

// carriedBy tells t from a like action of the same account or of another. A direct call must be
// identical. One through a multisig or an entry point embeds our data and names our account.
func (t *Transaction) carriedBy(sent *chain.Message) bool {
	if sent.To == t.To {
		return sent.From == t.From && bytes.Equal(sent.Data, t.Data) && sent.Value == uint256.Int(t.Value)
	}
	value := (*uint256.Int)(&t.Value).Bytes32()
	return (sent.To == t.From || bytes.Contains(sent.Data, t.From[:])) &&
		bytes.Contains(sent.Data, t.Data) && (t.Value == [4]uint64{} || bytes.Contains(sent.Data, value[:]))
}
