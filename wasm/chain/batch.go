package chain

import (
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/chain/bind/multicall3"
)

// Batch is a set of calls to read at one block. The zero value is an empty batch for the latest block.
type Batch struct {
	// Block pins the read; zero means the latest. The public RPC keeps about eight minutes of state.
	Block uint64
	// ChunkSize is the most calls in one eth_call, 500 if zero. Lower it for calls that burn much gas.
	// A batch that fits one chunk costs one request; further chunks travel MaxCalls to a request.
	ChunkSize int

	entries   []*entry
	endpoints []string
}

// entry is one call of a batch and, once read, its answer.
type entry struct {
	citation    Citation
	read        bool
	onMulticall bool         // the target is the client's Multicall3, which the batch does not know
	store       func() error // set for a call that the whole read depends on
	gained      bool         // a Recording may lack it
}

func (b *Batch) add(to common.Address, signature string, data []byte) *entry {
	e := &entry{citation: Citation{To: to, Signature: signature, Data: data}}
	b.entries = append(b.entries, e)
	return e
}

// Len returns the number of calls.
func (b *Batch) Len() int { return len(b.entries) }

// Endpoints returns the URLs that answered, "" standing for the wallet. There is one unless the
// client fell over between chunks.
func (b *Batch) Endpoints() []string { return b.endpoints }

// Citations returns the evidence of every call, in order, once the batch is read.
func (b *Batch) Citations() []Citation {
	citations := make([]Citation, len(b.entries))
	for i, e := range b.entries {
		citations[i] = e.citation
	}
	return citations
}

// Result is the answer to one call of a batch.
type Result[T any] struct {
	*entry
	decode func(*abi.Decoder) T
}

// Add adds a call that may fail alone.
func Add[T any](b *Batch, call abi.Call[T]) Result[T] {
	return Result[T]{b.add(call.To, call.Signature, call.Data), call.Read}
}

// Into adds a call that must succeed: Read stores its value in dst, or fails.
func Into[T any](b *Batch, dst *T, call abi.Call[T]) Result[T] {
	r := Add(b, call)
	r.store = func() (err error) {
		*dst, err = r.Get()
		return err
	}
	return r
}

// IntoGained is Into for a call that a page has gained since a release stored its snapshots.
// A Recording that lacks the call answers the rest of the batch, and leaves dst as it is.
func IntoGained[T any](b *Batch, dst *T, call abi.Call[T]) Result[T] {
	r := Into(b, dst, call)
	r.gained = true
	return r
}

// AddGained is Add for such a call. Its Get fails if a Recording lacked it.
func AddGained[T any](b *Batch, call abi.Call[T]) Result[T] {
	r := Add(b, call)
	r.gained = true
	return r
}

// Balance adds a read of an account's ETH.
func (b *Batch) Balance(account common.Address) Result[uint256.Int] {
	r := Add(b, multicall3.At(common.Address{}).GetEthBalance(account))
	r.onMulticall = true
	return r
}

// Get returns the call's value. The error wraps a *Revert if the contract refused, and is
// ErrNoAnswer if nothing came back, as from an address without code.
func (r Result[T]) Get() (T, error) {
	d := abi.NewDecoder(r.citation.Result)
	value := r.decode(d)
	if err := r.check(d); err != nil {
		var zero T
		return zero, err
	}
	return value, nil
}

// Citation returns the evidence of the call, once the batch is read.
func (e *entry) Citation() Citation { return e.citation }

// ErrNoAnswer is the failure of a call that succeeded and returned nothing.
var ErrNoAnswer = errors.New("no contract answers at that address")

var errNotRead = errors.New("it has not been read")

func (e *entry) check(d *abi.Decoder) error {
	_, err := abi.Finish(d, 0)
	switch {
	case !e.read:
		err = errNotRead
	case e.citation.Reverted:
		err = Explain(e.citation.Result)
	case err == nil:
		return nil
	case len(e.citation.Result) == 0:
		err = ErrNoAnswer
	}
	return fmt.Errorf("cannot read %s from %s: %w", e.citation.Function(), e.citation.To.Hex(), err)
}
