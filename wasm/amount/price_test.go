package amount

import "testing"

func TestPriceCountsItsZeros(t *testing.T) {
	for exact, want := range map[string]string{
		"0": "0", "1234.567": "1,234.56", "1.23456": "1.2345", "0.5": "0.5", "0.000014178": "0.00001417",
		"0.000001": "0.0₅1", "0.000000024112": "0.0₇2411", "0.00000000000000000000999999": "0.0₂₀9999",
	} {
		v, err := Parse(exact, PriceDecimals)
		if got := Price(v, PriceDecimals); err != nil || got != want {
			t.Errorf("%s is written %q, want %q (%v)", exact, got, want, err)
		}
	}
}

func TestCountedZerosAreReadOnlyWhereTheyCanStand(t *testing.T) {
	for typed, want := range map[string]uint64{"0.0₇2411 ETH": 24_110_000_000, "0,0₇2411": 24_110_000_000, "0.0₁₇1": 1} {
		if got, err := ParseETH(typed); err != nil || got != New(want) {
			t.Errorf("%s is read as %s, %v", typed, &got, err)
		}
	}
	for _, typed := range []string{"₇", "1₇", "0.₇1", "0.00₇1", "0.0₀1", "0.0₉₉₉1", "0.0₂1.0₂1", "0.0₁₈1"} {
		if got, err := ParseETH(typed); err == nil {
			t.Errorf("%s is read as %s", typed, &got)
		}
	}
}
