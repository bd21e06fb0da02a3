package abi

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

const wordSize = 32

// Value is one encoded argument.
//
// Integers are written in full and never truncated: one too wide for its Solidity type makes the
// contract revert instead of acting on another number.
type Value struct {
	data    []byte
	dynamic bool
}

// Encode is Solidity's abi.encode.
func Encode(values ...Value) []byte { return Tuple(values...).data }

// Tuple encodes a struct from its fields.
func Tuple(fields ...Value) Value {
	var headSize, tailSize int
	for _, f := range fields {
		if f.dynamic {
			headSize += wordSize
			tailSize += len(f.data)
		} else {
			headSize += len(f.data)
		}
	}
	head := make([]byte, 0, headSize+tailSize)
	tail := make([]byte, 0, tailSize)
	for _, f := range fields {
		if f.dynamic {
			head = append(head, Uint64(uint64(headSize+len(tail))).data...)
			tail = append(tail, f.data...)
		} else {
			head = append(head, f.data...)
		}
	}
	return Value{append(head, tail...), tailSize > 0}
}

// Array encodes T[n].
func Array[T any](items []T, encode func(T) Value) Value { return Tuple(each(items, encode)...) }

// List encodes T[].
func List[T any](items []T, encode func(T) Value) Value {
	return counted(len(items), Array(items, encode).data)
}

func each[T any](items []T, encode func(T) Value) []Value {
	values := make([]Value, len(items))
	for i := range items {
		values[i] = encode(items[i])
	}
	return values
}

func counted(n int, body []byte) Value {
	return Value{append(Uint64(uint64(n)).data, body...), true}
}

// Uint encodes an unsigned integer of any width.
func Uint(v uint256.Int) Value { return Hash(v.Bytes32()) }

// Uint64 encodes a small unsigned integer.
func Uint64(v uint64) Value { return Uint(uint256.Int{v}) }

// Int encodes a signed integer of any width.
func Int(v Int256) Value { return Uint(v.Bits) }

// Int64 encodes a small signed integer.
func Int64(v int64) Value { return Int(NewInt256(v)) }

// Bool encodes a bool.
func Bool(v bool) Value {
	if v {
		return Uint64(1)
	}
	return Uint64(0)
}

// Address encodes an address.
func Address(v common.Address) Value { return Hash(common.BytesToHash(v[:])) }

// Hash encodes a bytes32.
func Hash(v common.Hash) Value { return Value{data: v[:]} }

// Fixed encodes bytes1 to bytes31.
func Fixed(v []byte) Value { return Value{data: padded(v)} }

// Bytes encodes a byte string.
func Bytes(v []byte) Value { return counted(len(v), padded(v)) }

// String encodes a string.
func String(v string) Value { return Bytes([]byte(v)) }

func padded(v []byte) []byte {
	return common.RightPadBytes(v, (len(v)+wordSize-1)/wordSize*wordSize)
}

// Topic returns a one-word value as a log filter matches it.
func (v Value) Topic() common.Hash { return common.BytesToHash(v.data) }
