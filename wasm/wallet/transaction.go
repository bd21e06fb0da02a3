package wallet

import (
	"cmp"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
)

// A Status is what is known about a transaction. The values are stored.
type Status string

// Only Confirmed is a success.
const (
	// Requested: the wallet got the request and has not said that it sent it.
	Requested Status = "requested"
	// Pending: the wallet gave a hash or a batch's id, and the chain has no receipt for it yet.
	Pending Status = "pending"
	// Confirmed: the chain has the event that proves it.
	Confirmed Status = "confirmed"
	Reverted  Status = "reverted"
	// Ineffective: mined with success but without the event, as when a smart account's inner call fails.
	Ineffective Status = "ineffective"
	// Replaced: another transaction used its nonce, as a cancellation does.
	Replaced Status = "replaced"
	// Unsent: the wallet turned the request down after its dialog had been closed, or dropped a batch or a proposal.
	Unsent Status = "unsent"
	// Expired: a Safe had not executed it by its cutoff.
	Expired Status = "expired"
)

// A Transaction is an entry of the activity list, as it is stored.
type Transaction struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status Status `json:"status"`
	// Time is the device's, in Unix seconds.
	Time int64 `json:"time"`
	// Hash is the one under which it was mined, or else the wallet's; zero until there is one.
	Hash common.Hash `json:"hash"`

	From  common.Address `json:"from"`
	To    common.Address `json:"to"`
	Data  hexutil.Bytes  `json:"data"`
	Value amount.JSON    `json:"value"`
	Proof Event          `json:"proof"`

	// Unsigned is Data without the permit that it carries, if it carries one.
	Unsigned hexutil.Bytes `json:"unsigned,omitempty"`
	// Batch is the wallet's id for a batch, of which this is the last call, or a Safe's for a proposal.
	Batch string `json:"batch,omitempty"`
	// Owners and Cutoff are the review's, if the sender is a Safe.
	Owners uint64 `json:"owners,omitempty"`
	Cutoff Cutoff `json:"cutoff,omitzero"`

	// ContractAccount marks a sender, such as a Safe, whose nonce and hashes say nothing about the call.
	ContractAccount bool `json:"contractAccount,omitempty"`
	// Nonce is the sender's next one at the time, until the node tells the real one.
	Nonce uint64 `json:"nonce"`
	// Searched is the last block known not to hold the proof.
	Searched uint64 `json:"searched"`

	// Overdue marks an open transaction that has taken unusually long.
	Overdue bool `json:"-"`
	// Doubtful marks a request on which the wallet failed, in a way that may have come after sending.
	Doubtful bool `json:"-"`
	// Report and Bought are what its plan made of the proof, within the visit that sent it.
	Report string `json:"-"`
	Bought Token  `json:"-"`

	watch watchState
}

// watchState is what following a transaction needs within one visit.
type watchState struct {
	since, due time.Time
	// suspected is set when the nonce was seen used once. A lagging node could explain once.
	suspected bool
	// searchedOnce is the last block of the latest search.
	searchedOnce uint64
	// cutoffBlock is a block later than the Cutoff, once one has been seen.
	cutoffBlock uint64
	// adopted marks an entry that came from storage.
	adopted bool
	plan    *Plan
	reason  string
}

// plan is what the transaction was made from, or an empty one if another visit sent it.
func (t *Transaction) plan() *Plan { return cmp.Or(t.watch.plan, &Plan{}) }

// Open reports whether the transaction may still take effect.
func (t *Transaction) Open() bool { return t.Status == Requested || t.Status == Pending }

func (t *Transaction) confirm(proof *chain.Log) {
	if t.Status = Confirmed; t.plan().Report != nil {
		t.Report = t.plan().Report(proof)
	}
	if t.plan().Bought != nil {
		t.Bought = t.plan().Bought(proof)
	}
}

// Explanation says what the status means for the user, worded like an error.
func (t *Transaction) Explanation() string {
	switch t.Status {
	case Confirmed:
		return "confirmed on chain"
	case Reverted:
		if t.watch.reason != "" {
			return t.watch.reason + ". The transaction reverted, so only its gas was spent"
		}
		return "the transaction reverted, so only its gas was spent"
	case Ineffective:
		return cmp.Or(t.plan().Undone, "a transaction was mined, but it did not perform this action: check your wallet's activity")
	case Replaced:
		return "cancelled or replaced: another transaction from your account took its place, and this action did not happen"
	case Unsent:
		return cmp.Or(t.watch.reason, "your wallet did not send this")
	case Expired:
		return "its time ran out before the owners executed it, so it did not happen: reject it in your Safe, where it holds up later ones"
	}
	switch {
	case t.Doubtful:
		return t.watch.reason + ". It may have been sent all the same: look in your wallet before you try again"
	case t.Proposed():
		return t.awaitedOwners()
	case t.ContractAccount:
		return "waiting for your smart account to execute it, which may need more signatures"
	case t.Status == Requested:
		return "your wallet has not said whether it sent this: look there before you try again"
	case t.Overdue:
		return "not confirmed yet: it may still go through, so look in your wallet before you try again"
	}
	return "sent, and waiting for the chain"
}

// repeats reports whether the plan, sent by from, would do again what t does.
func (t *Transaction) repeats(from common.Address, plan *Plan) bool {
	data := t.Data
	if len(t.Unsigned) > 0 {
		data = t.Unsigned
	}
	return t.From == from && t.To == plan.To && plan.sameCall(data, uint256.Int(t.Value))
}
