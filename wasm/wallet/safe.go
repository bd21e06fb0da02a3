package wallet

import (
	"bytes"
	"context"
	"errors"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/weburl"
	"throne/wasm/abi"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
)

const safeOrigin = "https://app.safe.global"

var (
	getThreshold     = []byte{0xe7, 0x52, 0x35, 0xb8}
	executionSuccess = common.HexToHash("0x442e715f626346e8c54381002da614f62bee8d27386535b2521ec8540898556e")

	errNoReceipt = errors.New("the node has a log without its receipt")
)

// IsSafeParent reports whether a page with that origin, framing this one, is believed when it says that it is a Safe.
func IsSafeParent(origin string, file *deployment.File) bool {
	url := weburl.Split(origin)
	return origin == safeOrigin || url.IsWeb() && url.IsLocal() && file.IsDemo()
}

// A Cutoff is a time after which a call fails.
type Cutoff struct {
	// At is by the chain's clock, and zero if there is none.
	At uint64 `json:"at"`
	// What starts a sentence that the time ends: "Staking closes".
	What string `json:"what"`
}

// Warning is for those whose transaction waits for a Safe's owners. It is empty without a cutoff.
func (c Cutoff) Warning() string {
	if c.At == 0 {
		return ""
	}
	return c.What + " on " + text.DateTime(c.At) + ". Unless the owners execute this before then, it fails and nothing moves."
}

// ownersNeeded is how many owners must sign for a contract account, or zero if it is no Safe.
func ownersNeeded(ctx context.Context, client *chain.Client, account common.Address) (uint64, error) {
	output, err := client.Call(ctx, 0, chain.Message{To: account, Data: getThreshold})
	if chain.Unanswered(err) {
		return 0, err
	}
	return abi.NewDecoder(output).Uint64(16), nil
}

// Proposed reports whether the transaction is with a Safe's owners. Its Hash is then no transaction's.
func (t *Transaction) Proposed() bool { return t.Owners > 0 && t.Status == Pending }

func (t *Transaction) awaitedOwners() string {
	return "waiting for owners: " + strconv.FormatUint(t.Owners, 10) + " must sign it in your Safe, and then one executes it"
}

// executes reports whether a transaction is the execution of t's proposal, and not of a like one.
func (f *Flow) executes(ctx context.Context, t *Transaction, hash common.Hash) (bool, error) {
	progress, err := f.chain.Progress(ctx, hash, t.From)
	if err != nil {
		return false, err
	}
	if progress.Receipt == nil {
		return false, errNoReceipt
	}
	proposal, success := common.HexToHash(t.Batch), Event{t.From, []common.Hash{executionSuccess}}
	for i := range progress.Receipt.Logs {
		// The proposal's hash is a topic from Safe 1.4 on, and the start of the data before that.
		if log := &progress.Receipt.Logs[i]; success.Matches(log) && (log.Topics[len(log.Topics)-1] == proposal || bytes.HasPrefix(log.Data, proposal[:])) {
			return true, nil
		}
	}
	return hash == t.Hash, nil
}
