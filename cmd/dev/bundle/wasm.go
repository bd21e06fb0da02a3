package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

const (
	wasmHeader    = "\x00asm\x01\x00\x00\x00"
	customSection = 0
	dataSection   = 11
	opI32Const    = 0x41
	opEnd         = 0x0b
)

var errNotWasm = errors.New("the linker's output is not the WebAssembly that was expected")

// rewriteMemory lets edit change the module's initial memory in place. It also drops the custom sections.
func rewriteMemory(module []byte, edit func(memory []byte) error) ([]byte, error) {
	rest, ok := bytes.CutPrefix(module, []byte(wasmHeader))
	if !ok {
		return nil, errNotWasm
	}
	out := []byte(wasmHeader)
	for in := (reader{rest: rest}); len(in.rest) > 0; {
		id, content := in.number(), in.bytes()
		if in.failed {
			return nil, errNotWasm
		}
		switch id {
		case customSection:
			continue
		case dataSection:
			memory, err := loadSegments(content)
			if err != nil {
				return nil, err
			}
			if err := edit(memory); err != nil {
				return nil, err
			}
			content = oneSegment(memory)
		}
		out = appendBytes(append(out, byte(id)), content)
	}
	return out, nil
}

func loadSegments(section []byte) (memory []byte, err error) {
	in := reader{rest: section}
	for range in.number() {
		// An address is signed, but a positive one reads the same as an unsigned number.
		mode, opening, address, closing, content := in.number(), in.number(), in.number(), in.number(), in.bytes()
		if in.failed || mode != 0 || opening != opI32Const || closing != opEnd {
			return nil, errNotWasm
		}
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	return memory, nil
}

// oneSegment encodes memory whole. The linker starts a new segment after every eight zeros, but gzip
// stores the zeros in far less than it needs for the segments' addresses.
func oneSegment(memory []byte) []byte {
	return appendBytes([]byte{1, 0, opI32Const, 0, opEnd}, memory)
}

func appendBytes(out, content []byte) []byte {
	return slices.Concat(binary.AppendUvarint(out, uint64(len(content))), content)
}

type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n >= 1<<32 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *reader) bytes() []byte {
	size := r.number()
	if size > len(r.rest) {
		r.failed = true
		return nil
	}
	content := r.rest[:size]
	r.rest = r.rest[size:]
	return content
}
