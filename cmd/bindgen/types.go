package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi"
)

// goType says how generated code spells, writes and reads one Solidity type. In write, "$" stands
// for the value; in read, for the decoder.
type goType struct {
	name, write, read string
	dynamic           bool
}

func (t goType) writing(value string) string   { return strings.ReplaceAll(t.write, "$", value) }
func (t goType) reading(decoder string) string { return strings.ReplaceAll(t.read, "$", decoder) }

// writer is a func(T) abi.Value, by name where there is one.
func (t goType) writer() string {
	if name, ok := strings.CutSuffix(t.write, "($)"); ok {
		return name
	}
	if t.write == "$.Encode()" {
		return t.name + ".Encode"
	}
	return fmt.Sprintf("func(v %s) abi.Value { return %s }", t.name, t.writing("v"))
}

// reader is a func(*abi.Decoder) T, by name where there is one.
func (t goType) reader() string {
	if name, ok := strings.CutSuffix(t.read, "($)"); ok {
		return name
	}
	if method, ok := strings.CutPrefix(t.read, "$."); ok && strings.HasSuffix(method, "()") {
		return "(*abi.Decoder)." + strings.TrimSuffix(method, "()")
	}
	return fmt.Sprintf("func(d *abi.Decoder) %s { return %s }", t.name, t.reading("d"))
}

var hashType = goType{name: "common.Hash", write: "abi.Hash($)", read: "$.Hash()"}

// typeOf maps a Solidity type. hint names a struct that the ABI leaves unnamed.
func (g *generator) typeOf(t abi.Type, hint string) goType {
	switch t.T {
	case abi.BoolTy:
		return goType{name: "bool", write: "abi.Bool($)", read: "$.Bool()"}
	case abi.AddressTy:
		return goType{name: "common.Address", write: "abi.Address($)", read: "$.Address()"}
	case abi.StringTy:
		return goType{name: "string", write: "abi.String($)", read: "$.Text()", dynamic: true}
	case abi.BytesTy:
		return goType{name: "[]byte", write: "abi.Bytes($)", read: "$.Bytes()", dynamic: true}
	case abi.FixedBytesTy, abi.FunctionTy:
		if t.Size == 32 {
			return hashType
		}
		name := fmt.Sprintf("[%d]byte", t.Size)
		return goType{name: name, write: "abi.Fixed($[:])", read: fmt.Sprintf("%s($.Fixed(%d))", name, t.Size)}
	case abi.UintTy, abi.IntTy:
		return integerType(t)
	case abi.SliceTy:
		item := g.typeOf(*t.Elem, hint)
		return goType{"[]" + item.name, "abi.List($, " + item.writer() + ")", "abi.ReadList($, " + item.reader() + ")", true}
	case abi.ArrayTy:
		item := g.typeOf(*t.Elem, hint)
		name := fmt.Sprintf("[%d]%s", t.Size, item.name)
		read := fmt.Sprintf("%s(abi.ReadArray(%s, %d, %s))", name, start(item.dynamic), t.Size, item.reader())
		return goType{name, "abi.Array($[:], " + item.writer() + ")", read, item.dynamic}
	case abi.TupleTy:
		return g.structType(t, hint)
	}
	g.err = fmt.Errorf("type %s is not supported", t)
	return goType{}
}

// start is the decoder at which a tuple or array begins: a dynamic one lies behind an offset.
func start(dynamic bool) string {
	if dynamic {
		return "$.Follow()"
	}
	return "$"
}

func integerType(t abi.Type) goType {
	kind, wide := "Uint", "uint256.Int"
	if t.T == abi.IntTy {
		kind, wide = "Int", "abi.Int256"
	}
	switch {
	case t.T == abi.UintTy && t.Size == 256:
		return goType{name: wide, write: "abi.Uint($)", read: "$.Uint256()"}
	case t.Size > 64:
		return goType{name: wide, write: "abi." + kind + "($)", read: fmt.Sprintf("$.%s(%d)", kind, t.Size)}
	}
	bits := 8
	for bits < t.Size {
		bits *= 2
	}
	prefix := strings.ToLower(kind)
	narrow := goType{name: fmt.Sprint(prefix, bits), write: "abi." + kind + "64($)", read: fmt.Sprintf("$.%s64(%d)", kind, t.Size)}
	if bits < 64 {
		narrow.write = narrow.writing(prefix + "64($)")
		narrow.read = narrow.name + "(" + narrow.read + ")"
	}
	return narrow
}

// structType declares the Go struct for a tuple, once.
func (g *generator) structType(t abi.Type, hint string) goType {
	key := fmt.Sprint(t.TupleRawName, t, t.TupleRawNames)
	if known, ok := g.structs[key]; ok {
		return known
	}
	args := make(abi.Arguments, len(t.TupleElems))
	for i, elem := range t.TupleElems {
		args[i] = abi.Argument{Name: t.TupleRawNames[i], Type: *elem}
	}
	fields := g.fields(args)
	name := g.scope.claim(exported(cmp.Or(g.shortNames[t.TupleRawName], t.TupleRawName, hint, "Tuple")))
	dynamic := slices.ContainsFunc(fields, func(f field) bool { return f.dynamic })
	g.structs[key] = goType{name, "$.Encode()", "read" + name + "(" + start(dynamic) + ")", dynamic}

	var writes []string
	for _, f := range fields {
		writes = append(writes, f.writing("v."+f.goName))
	}
	g.declare(name, "is the struct "+t.String(), fields)
	g.printf("// Encode returns the struct as an argument.\nfunc (v %s) Encode() abi.Value {\nreturn abi.Tuple(%s)\n}\n\n", name, strings.Join(writes, ", "))
	g.printf("func read%s(d *abi.Decoder) (v %[1]s) {\n%sreturn v\n}\n\n", name, assignments(fields))
	return g.structs[key]
}

// field is a field of a generated struct.
type field struct {
	goType
	goName  string
	indexed bool
}

func (g *generator) fields(args abi.Arguments) []field {
	scope := names{"Encode": true}
	fields := make([]field, len(args))
	for i, arg := range args {
		name := scope.claim(cmp.Or(exported(arg.Name), fmt.Sprint("Value", i)))
		fields[i] = field{hashType, name, arg.Indexed}
		if !arg.Indexed || !hashedInTopic(arg.Type) {
			fields[i].goType = g.typeOf(arg.Type, name)
		}
	}
	return fields
}

func hashedInTopic(t abi.Type) bool {
	return slices.Contains([]byte{abi.StringTy, abi.BytesTy, abi.SliceTy, abi.ArrayTy, abi.TupleTy}, t.T)
}

func (g *generator) declare(name, doc string, fields []field) {
	g.printf("// %s %s.\ntype %[1]s struct {\n", name, doc)
	for _, f := range fields {
		g.printf("%s %s\n", f.goName, f.name)
	}
	g.printf("}\n\n")
}

// assignments fills the struct v from the decoder d, or from topics.
func assignments(fields []field) string {
	var b strings.Builder
	for _, f := range fields {
		decoder := "d"
		if f.indexed {
			decoder = "topics"
		}
		fmt.Fprintf(&b, "v.%s = %s\n", f.goName, f.reading(decoder))
	}
	return b.String()
}
