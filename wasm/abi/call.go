// Package abi is the Solidity ABI codec behind the bindings that cmd/bindgen generates. It uses no
// reflection, which keeps it small in the browser, and it treats every byte it decodes as hostile.
package abi

import (
	"encoding/binary"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// Selector is the four bytes that name a function or an error.
type Selector uint32

// SelectorOf returns the selector that data starts with, or zero if data is shorter than one.
func SelectorOf(data []byte) Selector {
	if len(data) < 4 {
		return 0
	}
	return Selector(binary.BigEndian.Uint32(data))
}

// With returns the selector followed by the encoded arguments: calldata, or revert data.
func (s Selector) With(args ...Value) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(s)), Encode(args...)...)
}

func (s Selector) String() string { return hexutil.Encode(s.With()) }

// Call is a contract call as a value: it can be batched, simulated or signed.
type Call[T any] struct {
	To        common.Address
	Data      []byte
	Signature string // such as "balanceOf(address)"
	Read      func(*Decoder) T
}

// NewCall assembles a Call.
func NewCall[T any](to common.Address, signature string, data []byte, read func(*Decoder) T) Call[T] {
	return Call[T]{To: to, Data: data, Signature: signature, Read: read}
}

// Decode interprets what the call returned.
func (c Call[T]) Decode(data []byte) (T, error) { return Decode(data, c.Read) }

// Nothing reads the result of a function that has none.
func Nothing(*Decoder) struct{} { return struct{}{} }

// Log is what an event leaves in a receipt.
type Log struct {
	Address common.Address
	Topics  []common.Hash
	Data    []byte
}

// Is reports whether the log is the event with that topic, emitted by that contract.
func (l Log) Is(emitter common.Address, topic common.Hash) bool {
	return l.Address == emitter && len(l.Topics) > 0 && l.Topics[0] == topic
}

// ErrMismatch is returned for a log or revert that is not the event or error being decoded.
var ErrMismatch = errors.New("the data belongs to another event or error")

// OpenLog returns decoders for an event's indexed and other fields. They fail together.
func OpenLog(log Log, topic common.Hash, indexed int) (topics, data *Decoder) {
	data = NewDecoder(log.Data)
	topics = &Decoder{progress: data.progress}
	if len(log.Topics) != indexed+1 || log.Topics[0] != topic {
		data.fail(ErrMismatch)
		return topics, data
	}
	for _, t := range log.Topics[1:] {
		topics.frame = append(topics.frame, t[:]...)
	}
	data.budget += len(topics.frame)
	return topics, data
}

// OpenError returns a decoder for the arguments of a custom error.
func OpenError(data []byte, selector Selector) *Decoder {
	if len(data) >= 4 && SelectorOf(data) == selector {
		return NewDecoder(data[4:])
	}
	d := NewDecoder(nil)
	d.fail(ErrMismatch)
	return d
}
