package abi_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	geth "github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
)

// sample is random values of random types, as both codecs encode them.
type sample struct {
	args         geth.Arguments
	values       []any
	theirs, ours []byte
}

func newSample(t testing.TB, seed uint64) sample {
	r := rand.New(rand.NewPCG(seed, 0))
	s := sample{args: randomArguments(r)}
	var encoded []abi.Value
	for _, arg := range s.args {
		v := reflect.New(arg.Type.GetType()).Elem()
		fill(r, arg.Type, v)
		s.values, encoded = append(s.values, v.Interface()), append(encoded, encode(arg.Type, v))
	}
	var err error
	if s.theirs, err = s.args.Pack(s.values...); err != nil {
		t.Fatal(err)
	}
	s.ours = abi.Encode(encoded...)
	return s
}

func TestCodecAgreesWithGoEthereum(t *testing.T) {
	for seed := range uint64(2000) {
		s := newSample(t, seed)
		if !bytes.Equal(s.ours, s.theirs) {
			t.Fatalf("seed %d, %v:\n got %x\nwant %x", seed, s.args, s.ours, s.theirs)
		}
		if got, err := decodeAll(s.args, s.theirs); err != nil || fmt.Sprint(got) != fmt.Sprint(s.values) {
			t.Fatalf("seed %d, %v: got %v (%v), want %v", seed, s.args, got, err, s.values)
		}
		if got, err := decodeAll(s.args, s.theirs[:len(s.theirs)-32]); !errors.Is(err, abi.ErrShort) || got != nil {
			t.Fatalf("seed %d, %v: without its last word, got %v (%v)", seed, s.args, got, err)
		}
	}
}

// checkHostile requires that whatever decodes means to go-ethereum what it means to us.
func checkHostile(t *testing.T, args geth.Arguments, data []byte) (accepted bool) {
	ours, err := decodeAll(args, data)
	if err != nil {
		return false
	}
	// go-ethereum also wants a byte after the start of an empty value, which Solidity does not.
	theirs, err := args.Unpack(slices.Concat(data, make([]byte, 32)))
	if err != nil || fmt.Sprint(ours) != fmt.Sprint(theirs) {
		t.Fatalf("%v from %x: got %v, go-ethereum %v (%v)", args, data, ours, theirs, err)
	}
	return true
}

func TestCorruptedDataIsRefusedOrReadAsGoEthereumReadsIt(t *testing.T) {
	words := []uint256.Int{{}, {1}, {32}, {33}, {64}, {1 << 31}, {1 << 63}, {0, 1}, abi.NewInt256(-1).Bits, abi.NewInt256(-32).Bits}
	r := rand.New(rand.NewPCG(1, 1))
	accepted := 0
	const runs = 5000
	for seed := range uint64(runs) {
		s := newSample(t, seed)
		words[r.IntN(len(words))].PutUint256(s.theirs[32*r.IntN(len(s.theirs)/32):])
		if checkHostile(t, s.args, s.theirs) {
			accepted++
		}
	}
	if accepted < runs/10 || accepted > runs*9/10 {
		t.Errorf("%d of %d decoded, so one outcome is barely tested", accepted, runs)
	}
}

func FuzzDecode(f *testing.F) {
	for seed := range uint64(32) {
		f.Add(seed, newSample(f, seed).theirs)
	}
	f.Fuzz(func(t *testing.T, seed uint64, data []byte) {
		checkHostile(t, randomArguments(rand.New(rand.NewPCG(seed, 0))), data)
	})
}

func TestValuesOutsideTheirTypeAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		word abi.Value
		read func(*abi.Decoder) any
	}{
		"bool 2":           {abi.Uint64(2), func(d *abi.Decoder) any { return d.Bool() }},
		"uint24 2^24":      {abi.Uint64(1 << 24), func(d *abi.Decoder) any { return d.Uint64(24) }},
		"int24 2^23":       {abi.Int64(1 << 23), func(d *abi.Decoder) any { return d.Int64(24) }},
		"int24 -2^23-1":    {abi.Int64(-1<<23 - 1), func(d *abi.Decoder) any { return d.Int64(24) }},
		"address 2^160":    {abi.Hash(common.Hash{11: 1}), func(d *abi.Decoder) any { return d.Address() }},
		"bytes4 of five":   {abi.Hash(common.Hash{4: 1}), func(d *abi.Decoder) any { return d.Fixed(4) }},
		"uint128 negative": {abi.Int64(-1), func(d *abi.Decoder) any { return d.Uint(128) }},
	} {
		if got, err := abi.Decode(abi.Encode(c.word), c.read); !errors.Is(err, abi.ErrRange) {
			t.Errorf("%s: got %v (%v)", name, got, err)
		}
	}
}

func TestAliasedOffsetsCannotMultiplyAReply(t *testing.T) {
	// A thousand strings that are all the same 32 kB: 64 kB that would decode to 32 MB.
	const n = 1000
	words := slices.Concat([]abi.Value{abi.Uint64(32), abi.Uint64(n)}, slices.Repeat([]abi.Value{abi.Uint64(32 * n)}, n), []abi.Value{abi.Uint64(32 * n)})
	data := append(abi.Encode(words...), make([]byte, 32*n)...)
	copied := 0
	_, err := abi.Decode(data, func(d *abi.Decoder) [][]byte {
		return abi.ReadList(d, func(d *abi.Decoder) []byte {
			b := d.Bytes()
			copied += len(b)
			return b
		})
	})
	if !errors.Is(err, abi.ErrOverlap) || copied > len(data) {
		t.Errorf("copied %d bytes out of %d, then %v", copied, len(data), err)
	}
}

func Example() {
	data := abi.Encode(abi.Int64(-60), abi.List([]string{"long", "live"}, abi.String))

	d := abi.NewDecoder(data)
	tick, words := d.Int64(24), abi.ReadList(d, (*abi.Decoder).Text)
	fmt.Println(abi.Finish(d, fmt.Sprint(tick, words)))
	// Output: -60 [long live] <nil>
}
