package abi_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"

	geth "github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
)

// randomArguments returns one to three arguments of arbitrarily nested types.
func randomArguments(r *rand.Rand) (args geth.Arguments) {
	for range 1 + r.IntN(3) {
		spec := randomType(r, 3)
		t, err := geth.NewType(spec.Type, "", spec.Components)
		if err != nil {
			panic(err)
		}
		args = append(args, geth.Argument{Type: t})
	}
	return args
}

func randomType(r *rand.Rand, depth int) (t geth.ArgumentMarshaling) {
	switch n := r.IntN(6); {
	case depth == 0 || n < 3:
		size := 1 + r.IntN(32)
		names := []string{"bool", "address", "string", "bytes", fmt.Sprint("bytes", size), fmt.Sprint("uint", 8*size), fmt.Sprint("int", 8*size)}
		t.Type = names[r.IntN(len(names))]
	case n == 3:
		t = randomType(r, depth-1)
		t.Type += "[]"
	case n == 4:
		t = randomType(r, depth-1)
		t.Type += fmt.Sprintf("[%d]", 1+r.IntN(3))
	default:
		t.Type = "tuple"
		for i := range 1 + r.IntN(3) {
			field := randomType(r, depth-1)
			field.Name = fmt.Sprint("f", i)
			t.Components = append(t.Components, field)
		}
	}
	return t
}

func randomBytes(r *rand.Rand, n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(r.Uint32())
	}
	return b
}

// randomInteger favours the ends of the type's range.
func randomInteger(r *rand.Rand, t geth.Type) *big.Int {
	size := new(big.Int).Lsh(big.NewInt(1), uint(t.Size))
	half := new(big.Int).Rsh(size, 1)
	n := []*big.Int{
		new(big.Int).SetBytes(randomBytes(r, t.Size/8)), big.NewInt(0), half,
		new(big.Int).Sub(half, big.NewInt(1)), new(big.Int).Sub(size, big.NewInt(1)),
	}[r.IntN(5)]
	if t.T == geth.IntTy {
		return new(big.Int).Sub(n, half)
	}
	return n
}

// fill sets v, of go-ethereum's Go type for t, to a random value.
func fill(r *rand.Rand, t geth.Type, v reflect.Value) {
	switch t.T {
	case geth.BoolTy:
		v.SetBool(r.IntN(2) == 1)
	case geth.StringTy:
		v.SetString(string(randomBytes(r, r.IntN(66))))
	case geth.BytesTy:
		v.SetBytes(randomBytes(r, r.IntN(66)))
	case geth.AddressTy, geth.FixedBytesTy:
		copy(v.Bytes(), randomBytes(r, v.Len()))
	case geth.UintTy, geth.IntTy:
		setInteger(v, randomInteger(r, t))
	case geth.TupleTy:
		for i, field := range t.TupleElems {
			fill(r, *field, v.Field(i))
		}
	default:
		if n := r.IntN(4); t.T == geth.SliceTy {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			fill(r, *t.Elem, v.Index(i))
		}
	}
}

func setInteger(v reflect.Value, n *big.Int) {
	switch {
	case v.CanUint():
		v.SetUint(n.Uint64())
	case v.CanInt():
		v.SetInt(n.Int64())
	default:
		v.Set(reflect.ValueOf(n))
	}
}

// encode writes a go-ethereum value with the codec under test.
func encode(t geth.Type, v reflect.Value) abi.Value {
	switch t.T {
	case geth.BoolTy:
		return abi.Bool(v.Bool())
	case geth.StringTy:
		return abi.String(v.String())
	case geth.BytesTy:
		return abi.Bytes(v.Bytes())
	case geth.AddressTy:
		return abi.Address(common.Address(v.Bytes()))
	case geth.FixedBytesTy:
		return abi.Fixed(v.Bytes())
	case geth.UintTy, geth.IntTy:
		switch {
		case v.CanUint():
			return abi.Uint64(v.Uint())
		case v.CanInt():
			return abi.Int64(v.Int())
		case t.T == geth.IntTy:
			return abi.Int(abi.Int256{Bits: *uint256.MustFromBig(v.Interface().(*big.Int))})
		}
		return abi.Uint(*uint256.MustFromBig(v.Interface().(*big.Int)))
	case geth.TupleTy:
		var fields []abi.Value
		for i, field := range t.TupleElems {
			fields = append(fields, encode(*field, v.Field(i)))
		}
		return abi.Tuple(fields...)
	}
	var items []reflect.Value
	for _, item := range v.Seq2() {
		items = append(items, item)
	}
	each := func(item reflect.Value) abi.Value { return encode(*t.Elem, item) }
	if t.T == geth.SliceTy {
		return abi.List(items, each)
	}
	return abi.Array(items, each)
}

func isDynamic(t *geth.Type) bool {
	for _, field := range t.TupleElems {
		if isDynamic(field) {
			return true
		}
	}
	return t.T == geth.StringTy || t.T == geth.BytesTy || t.T == geth.SliceTy || t.T == geth.ArrayTy && isDynamic(t.Elem)
}

// decode reads a go-ethereum value with the codec under test.
func decode(t geth.Type, d *abi.Decoder) reflect.Value {
	v := reflect.New(t.GetType()).Elem()
	each := func(d *abi.Decoder) reflect.Value { return decode(*t.Elem, d) }
	if (t.T == geth.TupleTy || t.T == geth.ArrayTy) && isDynamic(&t) {
		d = d.Follow()
	}
	switch t.T {
	case geth.BoolTy:
		v.SetBool(d.Bool())
	case geth.StringTy:
		v.SetString(d.Text())
	case geth.BytesTy:
		v.SetBytes(d.Bytes())
	case geth.AddressTy:
		v.Set(reflect.ValueOf(d.Address()))
	case geth.FixedBytesTy:
		copy(v.Bytes(), d.Fixed(t.Size))
	case geth.UintTy:
		n := d.Uint(t.Size)
		setInteger(v, n.ToBig())
	case geth.IntTy:
		n, _ := new(big.Int).SetString(d.Int(t.Size).String(), 10)
		setInteger(v, n)
	case geth.TupleTy:
		for i, field := range t.TupleElems {
			v.Field(i).Set(decode(*field, d))
		}
	case geth.SliceTy:
		v.Set(reflect.Append(v, abi.ReadList(d, each)...))
	case geth.ArrayTy:
		for i, item := range abi.ReadArray(d, t.Size, each) {
			v.Index(i).Set(item)
		}
	}
	return v
}

func decodeAll(args geth.Arguments, data []byte) ([]any, error) {
	return abi.Decode(data, func(d *abi.Decoder) (values []any) {
		for _, arg := range args {
			values = append(values, decode(arg.Type, d).Interface())
		}
		return values
	})
}
