// Package bytecode reads what a contract's runtime code says about the calls that it makes and answers.
package bytecode

import (
	"encoding/binary"

	"github.com/holiman/uint256"

	"throne/wasm/abi"
)

const (
	opEQ           = 0x14
	opSHL          = 0x1b
	opPUSH0        = 0x5f
	opPUSH1        = 0x60
	opPUSH32       = 0x7f
	opDUP1         = 0x80
	opDUP16        = 0x8f
	opDELEGATECALL = 0xf4
)

// Scan is the selectors found in a contract's instructions. Bytes inside other push data and in the
// compiler's metadata do not count.
type Scan struct {
	pushed     map[abi.Selector]bool // held as a constant, to call it or to answer it
	dispatched map[abi.Selector]bool // compared with something, as in a function table
	// Delegates reports a DELEGATECALL instruction: some of the contract's logic may live elsewhere.
	Delegates bool
}

// Read walks the instructions of runtime code.
func Read(code []byte) Scan {
	s := Scan{pushed: map[abi.Selector]bool{}, dispatched: map[abi.Selector]bool{}}
	for rest := withoutMetadata(code); len(rest) > 0; {
		op := rest[0]
		rest = rest[1:]
		s.Delegates = s.Delegates || op == opDELEGATECALL
		if op < opPUSH1 || op > opPUSH32 {
			continue
		}
		size := int(op - opPUSH0)
		if size > len(rest) {
			break
		}
		s.push(rest[:size], rest[size:])
		rest = rest[size:]
	}
	return s
}

func (s Scan) push(operand, next []byte) {
	if len(operand) == 4 {
		selector := abi.SelectorOf(operand)
		s.pushed[selector] = true
		if compares(next) {
			s.dispatched[selector] = true
		}
	}

	// A call's selector stands at the top of a word. The optimiser may store that word with its trailing
	// zero bits removed and shift it back, so 0x437a9958 can appear as 0x086f532b << 227.
	var word uint256.Int
	word.SetBytes(operand)
	if len(next) >= 3 && next[0] == opPUSH1 && next[2] == opSHL {
		word.Lsh(&word, uint(next[1]))
	}
	if word[0]|word[1]|word[2]|word[3]<<32 == 0 {
		s.pushed[abi.Selector(word[3]>>32)] = true
	}
}

func compares(next []byte) bool {
	if len(next) > 0 && next[0] >= opDUP1 && next[0] <= opDUP16 {
		next = next[1:]
	}
	return len(next) > 0 && next[0] == opEQ
}

// withoutMetadata cuts the CBOR map that Solidity appends, whose length is in the last two bytes.
func withoutMetadata(code []byte) []byte {
	if len(code) < 4 {
		return code
	}
	size := int(binary.BigEndian.Uint16(code[len(code)-2:]))
	start := len(code) - 2 - size
	if size < 2 || size > 256 || start < 0 {
		return code
	}
	entries, firstKey := code[start], code[start+1]
	if entries < 0xa1 || entries > 0xa5 || firstKey != 0x64 && firstKey != 0x65 && firstKey != 0x6c {
		return code
	}
	return code[:start]
}
