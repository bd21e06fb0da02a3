package stencil

import (
	"math/rand/v2"
	"reflect"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
)

// maxText is the longest string that the script shows. Pages cut longer ones, each at a length of its own.
const maxText = 32

// Random makes up values. They are as unlike as the page allows, so that no field can pass for another.
type Random struct {
	*rand.Rand
	now uint64
}

// NewSample returns the visit with that seed, its results filled at random. A page then makes them consistent.
func NewSample[R any](seed uint64) (*Sample, *R, Random) {
	r := Random{Rand: rand.New(rand.NewPCG(seed, 0))}
	r.now = 1_700_000_000 + r.Uint64N(400_000_000)
	head := chain.Head{ChainID: 1 + r.Uint64N(9999), Number: 1000 + r.Uint64N(1<<30), Time: r.now}
	s := &Sample{Head: head, Arbitrum: r.OneIn(2), Results: new(R), Elapsed: r.Uint64N(60)}
	r.Fill(s.Results)

	// The build knows no deployment, so whatever depends on one has to be seen to vary.
	file := &s.Deployment
	r.Fill(file)
	file.ChainID, file.RPCURLs = head.ChainID, []string{"https://rpc.invalid"}
	if r.OneIn(2) {
		file.ExplorerURL = ""
	}
	return s, s.Results.(*R), r
}

// OneIn is true once in n times.
func (r Random) OneIn(n int) bool { return r.IntN(n) == 0 }

// Scaled returns a number under 2^bits, any length being as likely as any other.
func (r Random) Scaled(bits int) (n uint256.Int) {
	return *n.Rsh(&uint256.Int{r.Uint64(), r.Uint64(), r.Uint64(), r.Uint64()}, uint(255-r.IntN(bits)))
}

// Span returns a second, or a year, or anything between.
func (r Random) Span() uint64 { return 1 + r.Scaled(25)[0] }

// Word returns that many capitals and digits.
func (r Random) Word(length int) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	word := make([]byte, length)
	for i := range word {
		word[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(word)
}

// Fill sets all that target points to. A list gets up to three items.
func (r Random) Fill(target any) {
	v := reflect.ValueOf(target).Elem()
	switch target := target.(type) {
	case *uint256.Int:
		if *target = r.Scaled(90); r.OneIn(8) {
			target.Clear()
		}
	case *common.Hash:
		*target = (&uint256.Int{r.Uint64(), r.Uint64(), r.Uint64(), r.Uint64()}).Bytes32()
	case *common.Address:
		*target = (&uint256.Int{r.Uint64(), r.Uint64(), r.Uint64()}).Bytes20()
	case *bool:
		*target = r.OneIn(2)
	case *string:
		*target = r.Word(3 + r.IntN(maxText-2))
	case *uint64: // a count or a time
		*target = [...]uint64{r.Uint64N(3), r.Span(), r.now - r.Span(), r.now + r.Span()}[r.IntN(4)]
	case *uint8:
		*target = uint8(r.IntN(4))
	default:
		r.fillOther(v)
	}
}

func (r Random) fillOther(v reflect.Value) {
	switch {
	case v.CanUint():
		v.SetUint(r.Uint64N(10_000))
	case v.CanInt():
		v.SetInt(r.Int64N(10_000) - 5000)
	case v.Kind() == reflect.Struct:
		for member, value := range v.Fields() {
			if member.IsExported() {
				r.Fill(value.Addr().Interface())
			}
		}
	case v.Kind() == reflect.Pointer && r.OneIn(2):
		v.Set(reflect.New(v.Type().Elem()))
		r.Fill(v.Interface())
	case v.Kind() == reflect.Slice:
		length := r.IntN(4)
		v.Set(reflect.MakeSlice(v.Type(), length, length))
		for i := range length {
			r.Fill(v.Index(i).Addr().Interface())
		}
	}
}
