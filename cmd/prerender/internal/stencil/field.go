package stencil

import (
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

const wordSize = 32

// The types of the bindings that are one word, though Go keeps them as arrays.
var (
	amountType  = reflect.TypeFor[uint256.Int]()
	addressType = reflect.TypeFor[common.Address]()
	hashType    = reflect.TypeFor[common.Hash]()
)

// A Field is a value within the reply. A binding's struct has the fields of its ABI tuple, in order, so its type
// says where each one lies.
type Field struct {
	kind reflect.Type
	// path leads from the start of the reply to the field's head. A number moves on by that many bytes, "follow" takes
	// an offset, "bytes" enters a byte string, and [index, size] goes to an item of a list; a null index is the row.
	path []any
	// entered is set for the several results of one call, which stand where a tuple's offset would.
	entered bool
	// in finds the field in a sample. The value is invalid if a list is too short.
	in func(scene) reflect.Value
}

func isDynamic(kind reflect.Type) bool {
	if kind.Kind() == reflect.Struct {
		for field := range kind.Fields() {
			if isDynamic(field.Type) {
				return true
			}
		}
	}
	return kind.Kind() == reflect.String || kind.Kind() == reflect.Slice
}

func headSize(kind reflect.Type) (size int) {
	if kind.Kind() != reflect.Struct || isDynamic(kind) {
		return wordSize
	}
	for field := range kind.Fields() {
		size += headSize(field.Type)
	}
	return size
}

func (f Field) then(steps ...any) []any { return slices.Concat(f.path, steps) }

// Get returns a field of a struct, such as "Info.Holder".
func (f Field) Get(names string) Field {
	for name := range strings.SplitSeq(names, ".") {
		member, found := f.kind.FieldByName(name)
		if !found {
			panic(f.kind.String() + " has no field " + name)
		}
		f = f.member(member.Index[0])
	}
	return f
}

func (f Field) member(index int) Field {
	path, offset := f.path, 0
	if isDynamic(f.kind) && !f.entered {
		path = f.then("follow")
	}
	for i := range index {
		offset += headSize(f.kind.Field(i).Type)
	}
	return Field{kind: f.kind.Field(index).Type, path: append(slices.Clone(path), offset), in: func(at scene) reflect.Value {
		if whole := f.in(at); whole.IsValid() {
			return whole.Field(index)
		}
		return reflect.Value{}
	}}
}

// Item returns an item of a list.
func (f Field) Item(index int) Field { return f.item(index, func(scene) int { return index }) }

// Row returns the item of a list that is being drawn.
func (f Field) Row() Field { return f.item(nil, func(at scene) int { return at.row }) }

func (f Field) item(code any, index func(scene) int) Field {
	return Field{kind: f.kind.Elem(), path: f.then("follow", []any{code, headSize(f.kind.Elem())}), in: func(at scene) reflect.Value {
		if list := f.in(at); list.IsValid() && index(at) < list.Len() {
			return list.Index(index(at))
		}
		return reflect.Value{}
	}}
}

// Len counts the items of a list.
func (f Field) Len() Formula {
	return f.read("word", f.then("follow"), 32, func(list reflect.Value) any { return big.NewInt(int64(list.Len())) })
}

// Value is a field of one word, or a string. The script reads a string only if it is short and plain.
func (f Field) Value() Formula {
	switch {
	case f.kind == amountType:
		return f.read("word", f.path, 256, func(v reflect.Value) any { return new(v.Interface().(uint256.Int)).ToBig() })
	case f.kind == addressType:
		return f.read("word", f.path, 160, func(v reflect.Value) any { return v.Interface().(common.Address).Big() })
	case f.kind == hashType:
		return f.read("word", f.path, 256, func(v reflect.Value) any { return v.Interface().(common.Hash).Big() })
	case f.kind.Kind() == reflect.Bool:
		return f.read("flag", f.path, 1, reflect.Value.Interface)
	case f.kind.Kind() == reflect.String:
		return f.read("text", f.then("follow", "bytes"), maxText, reflect.Value.Interface)
	}
	return f.read("word", f.path, f.kind.Bits(), func(v reflect.Value) any { return new(big.Int).SetUint64(v.Uint()) })
}

// read is an operation on the reply. Its limit is in bits for a number, and in characters for a text.
func (f Field) read(operation string, path []any, limit int, convert func(reflect.Value) any) Formula {
	return Formula{[]any{operation, map[string]any{"path": path, "limit": limit}}, func(at scene) any {
		if value := f.in(at); value.IsValid() {
			return convert(value)
		}
		return nil
	}}
}
