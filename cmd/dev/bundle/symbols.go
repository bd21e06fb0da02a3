package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
)

// Even with -s -w, a Go program carries the name, file and line of all its code so that it can print a
// traceback. That is a tenth of the download. The same tables also steer the garbage collector, stack growth and
// recover, so stripSymbols blanks only the former and moves nothing that the program points to.
//
// The layouts are those of runtime.moduledata and runtime._func. The magic number changes when _func does.
const tablesMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// checkedVersions are the only ones whose programs are stripped, since the runtime may come to rely on what is blanked
// without any change of layout. To add one, read what changed in runtime/symtab.go, traceback.go, stack.go and panic.go,
// then run this package's tests and the browser's with it.
var checkedVersions = []string{"go1.26.8"}

// Offsets in a function's record.
const (
	nameField      = 4
	stackSizeField = 16
	fileField      = 20
	lineField      = 24
	pcDataCount    = 28
	unitField      = 32
	startLineField = 36
	funcDataCount  = 43
	recordSize     = 44 // then come its pcdata and funcdata offsets
)

// The indexes of internal/abi's PCDATA_ArgLiveIndex, and of FUNCDATA_ArgInfo, ArgLiveInfo and WrapInfo.
const (
	argumentLiveness  = 3
	firstTraceOnlyUse = 5
	lastTraceOnlyUse  = 7
)

// strippedName replaces a function's name. runtime.panicwrap needs it to look like a method's.
const strippedName = "main.(*stripped).function\x00"

var (
	le               = binary.LittleEndian
	errUnknownTables = errors.New("this Go version lays out its function tables in a new way; update cmd/dev/bundle/symbols.go")
)

// tables are slices of the program's memory.
type tables struct {
	names, units, files, pcValues []byte
	functions                     [][]byte
}

func stripSymbols(memory []byte) error {
	t, err := findTables(memory)
	if err != nil {
		return err
	}
	clear(t.units)
	clear(t.files)
	for _, f := range t.functions {
		for _, field := range []int{fileField, lineField, unitField, startLineField} {
			le.PutUint32(f[field:], 0)
		}
		pcData, funcData := f[recordSize:][:4*le.Uint32(f[pcDataCount:])], f[len(f)-4*int(f[funcDataCount]):]
		if len(pcData) > 4*argumentLiveness {
			le.PutUint32(pcData[4*argumentLiveness:], 0)
		}
		for i := firstTraceOnlyUse; i <= lastTraceOnlyUse && 4*i < len(funcData); i++ {
			le.PutUint32(funcData[4*i:], ^uint32(0))
		}
	}
	t.packNames()
	t.packPCValues()
	return nil
}

func findTables(memory []byte) (t tables, err error) {
	header := bytes.Index(memory, []byte(tablesMagic))
	if header < 0 {
		return t, errUnknownTables
	}
	// The header counts the functions, and says where each table starts. The last is their index.
	word := func(i int) int { return int(le.Uint64(memory[header+8*i:])) }
	count, starts := word(1), []int{word(4), word(5), word(6), word(7), word(8), len(memory) - header}
	if !slices.IsSorted(starts) {
		return t, errUnknownTables
	}
	table := func(i int) []byte { return memory[header+starts[i] : header+starts[i+1]] }
	t = tables{names: table(0), units: table(1), files: table(2), pcValues: table(3)}
	index := table(4)
	for i := range count {
		f := index[le.Uint32(index[8*i+4:]):]
		if le.Uint32(f) != le.Uint32(index[8*i:]) {
			return t, errUnknownTables
		}
		t.functions = append(t.functions, f[:recordSize+4*(int(le.Uint32(f[pcDataCount:]))+int(f[funcDataCount]))])
	}
	return t, nil
}

// packNames keeps the names by which the runtime knows its own functions and reflect's two stubs.
func (t tables) packNames() {
	packed := []byte("\x00" + strippedName) // offset 0 means no name
	for _, f := range t.functions {
		name, _, _ := bytes.Cut(t.names[le.Uint32(f[nameField:]):], []byte{0})
		offset := 1
		if name := string(name); strings.HasPrefix(name, "runtime.") && !strings.Contains(name, "(") ||
			name == "reflect.makeFuncStub" || name == "reflect.methodValueCall" {
			offset = len(packed)
			packed = append(append(packed, name...), 0)
		}
		le.PutUint32(f[nameField:], uint32(offset))
	}
	clear(t.names)
	copy(t.names, packed)
}

// packPCValues keeps the tables of values by program counter that some function still refers to.
func (t tables) packPCValues() {
	packed := []byte{0}
	moved := map[uint32]uint32{0: 0} // offset 0 means no table
	move := func(field []byte) {
		from := le.Uint32(field)
		if _, done := moved[from]; !done {
			moved[from] = uint32(len(packed))
			packed = append(packed, pcValueTable(t.pcValues[from:])...)
		}
		le.PutUint32(field, moved[from])
	}
	for _, f := range t.functions {
		move(f[stackSizeField:])
		for i := range le.Uint32(f[pcDataCount:]) {
			move(f[recordSize+4*i:])
		}
	}
	clear(t.pcValues)
	copy(t.pcValues, packed)
}

// pcValueTable returns the table that data starts with: pairs of varints up to a zero, which cannot come first.
func pcValueTable(data []byte) []byte {
	in := reader{rest: data}
	for first := true; in.number() != 0 || first; first = false {
		in.number()
	}
	return data[:len(data)-len(in.rest)]
}
