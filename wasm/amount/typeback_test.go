package amount

import (
	"strings"
	"testing"

	"github.com/holiman/uint256"
)

// checkTypedBack holds each way of printing v to what the parsers make of it.
func checkTypedBack(t *testing.T, v uint256.Int, decimals uint8, symbol string) {
	t.Helper()
	token := func(s string) (uint256.Int, error) { return Parse(s, decimals, symbol) }
	exact := Exact(v, decimals)
	for printed, parse := range map[string]func(string) (uint256.Int, error){
		exact: token, exact + " " + symbol: token, Grouped(exact): token, Grouped(exact) + " " + symbol: token,
	} {
		if back, err := parse(printed); err != nil || back != v {
			t.Fatalf("%s read back as %s, %v", printed, &back, err)
		}
	}
	for _, printed := range []string{ExactETH(v), SpokenETH(v)} {
		if back, err := ParseETH(printed); err != nil || back != v {
			t.Fatalf("%s read back as %s, %v", printed, &back, err)
		}
	}
	if back, err := ParsePercent(Percent(v[0])); err != nil || back != v[0] {
		t.Fatalf("%s read back as %d, %v", Percent(v[0]), back, err)
	}
	checkShortTypedBack(t, v, func(v uint256.Int) string { return Short(v, decimals) + " " + symbol }, token)
	checkShortTypedBack(t, v, func(v uint256.Int) string { return Price(v, decimals) + " " + symbol }, token)
	checkShortTypedBack(t, v, ShortETH, ParseETH)
}

// checkShortTypedBack wants the figure that was shown, which is never more than the amount.
func checkShortTypedBack(t *testing.T, v uint256.Int, short func(uint256.Int) string, parse func(string) (uint256.Int, error)) {
	t.Helper()
	printed := short(v)
	back, err := parse(printed)
	if strings.HasPrefix(printed, "<") {
		if err == nil || !strings.Contains(err.Error(), "is a bound") {
			t.Fatalf("%s read back as %s, %v", printed, &back, err)
		}
	} else if err != nil || back.Gt(&v) || short(back) != printed {
		t.Fatalf("%s read back as %s, %v", printed, &back, err)
	}
}

func TestWhatIsPrintedCanBeTypedBack(t *testing.T) {
	symbols := []string{"GOOSE", "K", "M", "B", "T", "E", "E3", "000", "1INCH", "ETH"}
	for i, random := range randomAmounts(1500) {
		decimals, symbol := []uint8{0, 3, 6, 18, uint8(random.b.Uint64())}[i%5], symbols[i/5%len(symbols)]
		checkTypedBack(t, random.a, decimals, symbol)

		// People deal in round amounts, and only those look like grouping.
		scale, _ := Pow10(uint8(i % 31))
		round := New(random.b.Uint64() % 2000)
		round.Mul(&round, &scale)
		checkTypedBack(t, round, decimals, symbol)
		checkTypedBack(t, *round.AddUint64(&round, 1), decimals, symbol)
	}
}

func FuzzTypedBack(f *testing.F) {
	f.Add([]byte{1}, uint8(23), uint8(18), "GOOSE")
	f.Add([]byte{0x04, 0xd2}, uint8(3), uint8(0), "M")
	f.Fuzz(func(t *testing.T, digits []byte, zeros, decimals uint8, symbol string) {
		if symbol == "" || len(symbol) > 16 || strings.Trim(symbol, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") != "" {
			return // no ticker has it
		}
		scale, _ := Pow10(zeros % maxDigits)
		checkTypedBack(t, *scale.Mul(&scale, new(uint256.Int).SetBytes(digits)), decimals, symbol)
	})
}
