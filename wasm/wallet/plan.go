package wallet

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
)

// An Intent is something the user wants done. It reads fresh state and returns the next transaction
// towards that end, or an error that says why there is none. The Flow calls it for the review, again
// just before signing, and once more after each step that has More set.
type Intent = func(ctx context.Context, from common.Address) (Plan, error)

// A Plan is one unsigned transaction with all that is needed to judge it and to prove that it ran.
//
// The call that the user reviewed is the call that is signed. Data may differ between two plans of
// one intent without a second review, as long as the Terms hold and the old call still runs.
type Plan struct {
	// Title names the action, in the imperative: "Stake 1 ETH for the challenger".
	Title string
	// Done announces success: "Your stake is placed."
	Done string
	// Report words success from the event that proved it, in place of Done. Optional.
	Report func(proof *chain.Log) string
	// Undone says, worded like an error, why the call may be mined without its event. Optional.
	Undone string

	To    common.Address
	Data  []byte
	Value uint256.Int
	// Bounds are the arguments that move by themselves from one plan to the next: a deadline, a price
	// floor. A call that differs from an earlier one only in those repeats it. Value may be one.
	Bounds []uint256.Int
	// SpareGas is added to the gas limit of a call that tolerates the failure of an inner call. A
	// node estimates the least gas that avoids a revert, which can be too little for the inner call.
	SpareGas uint64

	// Lines say what can be lost and when it comes back. The review adds Value and gas by itself.
	Lines    []Line
	Warnings []string
	// Terms are the values that Title, Lines and Warnings put into words. If it is nil, the words are compared.
	Terms Terms

	// Contracts, and To, must hold code, and the very code whose hash the deployment lists, if it
	// lists one. The review says when it does not.
	Contracts []common.Address
	// CloneOf, unless zero, is a contract that To must be an ERC-1167 clone of. Its code is checked in To's place.
	CloneOf common.Address
	// Proof is the event without which the transaction does not count as done.
	Proof Event
	// Explain turns revert data, already freed of Uniswap's wrappers, into a cause and a next step.
	// It returns nil for data that it does not know. Optional.
	Explain func(revert []byte) error

	// More says that the intent has another step after this one, as a swap follows an approval.
	More bool
	// Then is those steps, as they will be once this one is done. With it they can be confirmed together. See Sequence.
	Then []Plan
	// Permit is a signature that can take this step's place, if only one step follows. Optional.
	Permit *Permit
	// Cutoff is when the call stops working, which the owners of a Safe must know. Optional.
	Cutoff Cutoff
	// Bought names, from the proof, a token that the wallet may not list yet. Optional.
	Bought func(proof *chain.Log) Token
	// Next is a page to offer after success. Optional.
	Next Link
}

// A Line is one term of a review.
type Line struct {
	Label, Value string
	// Ahead marks a line about a later step. A review that has that step too leaves it out.
	Ahead bool
	// Drifts marks a value that may change without a new review, in a plan that has no Terms.
	//
	// Deprecated: Set [Plan.Terms], and leave the value out of them.
	Drifts bool
}

// A Link leads to a page of this site, such as {"Open $GOLD", "#/t/GOLD"}.
type Link struct{ Label, Route string }

// An Event describes a log. It is plain data, so that it can be watched for after a reload.
type Event struct {
	Address common.Address `json:"address"`
	// Topics starts with the event's signature hash. A zero hash matches anything. Be as exact as
	// the event allows (see AddressTopic): sped-up and Safe transactions are found by searching for it.
	Topics []common.Hash `json:"topics"`
}

// AddressTopic is the topic of an indexed address.
func AddressTopic(address common.Address) common.Hash { return common.BytesToHash(address[:]) }

// NumberTopic is the topic of an indexed unsigned integer.
func NumberTopic(n uint64) common.Hash { return uint256.NewInt(n).Bytes32() }

// Matches reports whether a log is this event.
func (e *Event) Matches(log *chain.Log) bool {
	if log.Address != e.Address || len(log.Topics) < len(e.Topics) {
		return false
	}
	for i, want := range e.Topics {
		if want != (common.Hash{}) && want != log.Topics[i] {
			return false
		}
	}
	return true
}
