package amount

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/holiman/uint256"
)

type operands struct{ a, b, d uint256.Int }

// operations pairs each function with its math/big reference, which returns nil
// for a division by zero.
var operations = []struct {
	name      string
	got       func(operands) (uint256.Int, error)
	reference func(a, b, d *big.Int) *big.Int
}{
	{"Add", func(o operands) (uint256.Int, error) { return Add(o.a, o.b) },
		func(a, b, _ *big.Int) *big.Int { return a.Add(a, b) }},
	{"Sub", func(o operands) (uint256.Int, error) { return Sub(o.a, o.b) },
		func(a, b, _ *big.Int) *big.Int { return a.Sub(a, b) }},
	{"Mul", func(o operands) (uint256.Int, error) { return Mul(o.a, o.b) },
		func(a, b, _ *big.Int) *big.Int { return a.Mul(a, b) }},
	{"DivDown", func(o operands) (uint256.Int, error) { return DivDown(o.a, o.d) },
		func(a, _, d *big.Int) *big.Int { return divide(a, d, false) }},
	{"DivUp", func(o operands) (uint256.Int, error) { return DivUp(o.a, o.d) },
		func(a, _, d *big.Int) *big.Int { return divide(a, d, true) }},
	{"MulDivDown", func(o operands) (uint256.Int, error) { return MulDivDown(o.a, o.b, o.d) },
		func(a, b, d *big.Int) *big.Int { return divide(a.Mul(a, b), d, false) }},
	{"MulDivUp", func(o operands) (uint256.Int, error) { return MulDivUp(o.a, o.b, o.d) },
		func(a, b, d *big.Int) *big.Int { return divide(a.Mul(a, b), d, true) }},
	{"BpsDown", func(o operands) (uint256.Int, error) { return BpsDown(o.a, o.b.Uint64()) },
		func(a, b, _ *big.Int) *big.Int { return divide(a.Mul(a, low64(b)), big.NewInt(10_000), false) }},
	{"BpsUp", func(o operands) (uint256.Int, error) { return BpsUp(o.a, o.b.Uint64()) },
		func(a, b, _ *big.Int) *big.Int { return divide(a.Mul(a, low64(b)), big.NewInt(10_000), true) }},
	{"Pow10", func(o operands) (uint256.Int, error) { return Pow10(uint8(o.a.Uint64())) },
		func(a, _, _ *big.Int) *big.Int {
			return new(big.Int).Exp(big.NewInt(10), a.Mod(a, big.NewInt(256)), nil)
		}},
}

func divide(n, d *big.Int, up bool) *big.Int {
	if d.Sign() == 0 {
		return nil
	}
	if up {
		n.Add(n, d).Sub(n, big.NewInt(1))
	}
	return n.Div(n, d)
}

func low64(n *big.Int) *big.Int { return n.And(n, new(big.Int).SetUint64(1<<64-1)) }

func checkOperations(t *testing.T, o operands) {
	for _, op := range operations {
		got, err := op.got(o)
		want := op.reference(o.a.ToBig(), o.b.ToBig(), o.d.ToBig())
		var wantErr error
		switch {
		case want == nil:
			wantErr = ErrDivByZero
		case want.Sign() < 0:
			wantErr = ErrUnderflow
		case want.BitLen() > 256:
			wantErr = ErrOverflow
		}
		if !errors.Is(err, wantErr) || err == nil && got.ToBig().Cmp(want) != 0 {
			t.Fatalf("%s(%s, %s, %s) = %s, %v; want %v, %v", op.name, &o.a, &o.b, &o.d, &got, err, want, wantErr)
		}
	}
}

// randomAmounts returns the same n triples on every run, of every bit length.
func randomAmounts(n int) []operands {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() uint256.Int {
		v := uint256.Int{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
		return *v.Rsh(&v, random.UintN(257))
	}
	triples := make([]operands, n)
	for i := range triples {
		triples[i] = operands{draw(), draw(), draw()}
	}
	return triples
}

func TestMathAtItsLimits(t *testing.T) {
	most := *new(uint256.Int).SetAllOne()
	limits := []uint256.Int{{}, New(1), New(2), New(77), New(78), {0, 0, 1}, {0, 0, 0, 1 << 63}, SubOrZero(most, New(1)), most}
	for _, a := range limits {
		for _, b := range limits {
			for _, d := range limits {
				checkOperations(t, operands{a, b, d})
			}
		}
	}
}

func TestMathMatchesBig(t *testing.T) {
	for _, random := range randomAmounts(3000) {
		checkOperations(t, random)
	}
}

func TestBounds(t *testing.T) {
	three, five := New(3), New(5)
	if Min(five, three) != three || Max(three, five) != five || SubOrZero(three, five) != New(0) || SubOrZero(five, three) != New(2) {
		t.Error("Min, Max or SubOrZero is wrong for 3 and 5")
	}
	if got := [3]uint64{Scale(three, five, 101), Scale(five, three, 100), Scale(three, New(0), 100)}; got != [3]uint64{60, 100, 0} {
		t.Errorf("Scale gave %v", got)
	}
}
