package amount

import (
	"errors"
	"math/big"
	"strings"
	"testing"
)

var ordinaryForms = map[string][]string{
	"0": {"0", "0.0", "0,", "0e99", "000"},
	"0.5": {
		"0.5", "0,5", ".5", ",5", "+0.5", " 0.5\n", "\u00a00.5\u202f", "\ufeff\u200e0.5", "00.50", "0.5 ETH", "0.5eth",
		"0,5\u00a0Ether", "ETH 0.5", "Ξ0.5", "5e-1", "5E-01", "5,00E-01", "500000000 gwei", "500000000000000000 wei",
		"5e17wei", "０．５", "٠٫٥", "0.500000000000000000000000", "0,500",
	},
	"5":                    {"5", "5.", "5,"},
	"1.234":                {"1.234", "1,2340", "1,234E+00"},
	"1234":                 {"1234", "1 234", "1'234", "1_234", "1,234.00", "1.234,00", "1.234e3"},
	"1234.5":               {"1,234.5", "1.234,5", "1 234,5", "1\u202f234.5", "1’234.50"},
	"1234.567":             {"1234,567", "1 234,567"},
	"1234567":              {"1,234,567", "1.234.567", "12,34,567"},
	"0.0000012":            {"0.000 001 2", "1.2E-06"},
	"0.100000000000000001": {"0.1 ETH + 1 wei", "0,1eth+1wei"},
	"1000":                 {"1e+21 wei"},
	"1230000":              {"1.23M", "1.23M ETH"},
	"0.000000000000000001": {"1e-18", "1 wei"},
}

func TestParseOrdinaryForms(t *testing.T) {
	for want, forms := range ordinaryForms {
		for _, form := range forms {
			if got, err := ParseETH(form); err != nil || Exact(got, 18) != want {
				t.Errorf("ParseETH(%q) = %s, %v; want %s", form, Exact(got, 18), err, want)
			}
		}
	}
}

var refusals = map[string][]string{
	"is ambiguous: write 1234 or 1.234": {"1,234", "1,234 ETH"},
	"is ambiguous: write 10000 or 10":   {"10,000"},
	"ends in a stray mark":              {"2.500,", "1,250."},
	"is a bound":                        {"<0.00000001 ETH"},
	"is negative":                       {"-1", "−0.5"},
	"more than 18 decimal places":       {"0.0000000000000000001", "1e-19"},
	"must be a whole number":            {"0.5 wei"},
	"is too large":                      {"1e60", "1e32767", "115792089237316195423570985008687907853269984665640564039458"},
	"too long":                          {strings.Repeat("1", 10_000)},
	"grouped unevenly":                  {"1 5", "1.2.3", "1,23.4", "1,2345.6", "0,123.4", "1,234.5,6", "1..5", "1 234'567", "1. 5", ",234.5", "1,234,"},
	"does not belong here: convert":     {"5 USD", "$5", "5k", "5m", "5 M", "5%", "1 WETH", "1mETH", "1METH"},
	"is not a number":                   {"ETH", ".", "NaN", "0x10", "1/2", "1e", "1e1.5", "(1)", "1-", "1+1", "1 + 1 wei", "++1", "\xff"},
}

func TestParseNamesTheCause(t *testing.T) {
	for cause, forms := range refusals {
		for _, form := range forms {
			if _, err := ParseETH(form); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("ParseETH(%.40q): %v; want %q", form, err, cause)
			}
		}
	}
	if _, err := ParseETH(" \u200b"); !errors.Is(err, ErrEmpty) {
		t.Errorf("blank: %v", err)
	}
}

func TestParseToken(t *testing.T) {
	for _, c := range []struct {
		typed, symbol string
		want          uint64
	}{
		{"1.5 usdc", "USDC", 1_500_000}, {"100", "00", 100_000_000}, {"1 00", "00", 1_000_000}, {"1e3", "E3", 1_000_000_000}, {"2", "", 2_000_000},
		{"100,000", "GOOSE", 100_000e6}, {"1.234", "GOOSE", 1_234_000}, {"500k", "GOOSE", 500_000e6}, {"1,5m goose", "GOOSE", 1_500_000e6},
		{"2bn", "GOOSE", 2e15}, {"500 K", "K", 500e6}, {"500k K", "K", 500_000e6}, {"K500", "K", 500e6}, {"5mint", "MINT", 5e6},
	} {
		if got, err := Parse(c.typed, 6, c.symbol); err != nil || got != New(c.want) {
			t.Errorf("Parse(%q) of %s = %s, %v", c.typed, c.symbol, &got, err)
		}
	}
	for _, c := range [][3]string{
		{"1 ETH", "USDC", "unit that does not belong"},
		{"100.000", "GOOSE", "is ambiguous: write 100000 or 100"},
		{"1,250", "GOOSE", "is ambiguous: write 1250 or 1.25"},
		{"1,000", "ETH", "is ambiguous"},
		{"500k", "K", "as the symbol is K: write 500 K or 500k K"},
		{"500 k", "K", "is ambiguous"},
		{"1.5M", "M", "is ambiguous"},
	} {
		if got, err := Parse(c[0], 6, c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("Parse(%q) of %s = %s, %v; want %q", c[0], c[1], &got, err, c[2])
		}
	}
}

func TestKnownMark(t *testing.T) {
	for form, want := range map[string]Mark{"0,5 ETH": Comma, "1.234.567": Comma, "1,234.5": Point, "0.123": Point, "1.234": AnyMark, "1,234": AnyMark, "7": AnyMark, "x,5": AnyMark} {
		if got := MarkOf(form); got != want {
			t.Errorf("MarkOf(%q) = %q, want %q", form, got, want)
		}
	}
	if got, err := Comma.ParseETH("1,234"); err != nil || Exact(got, 18) != "1.234" {
		t.Errorf("1,234 among decimal commas = %s, %v", &got, err)
	}
	if _, err := Comma.ParseETH("1.234"); err == nil || !strings.HasSuffix(err.Error(), "write 1234 or 1.2340") {
		t.Errorf("1.234 among decimal commas: %v", err)
	}
}

func TestKnownGrouping(t *testing.T) {
	for _, c := range [][3]string{{"1,000.50", "2,000", "2000"}, {"1.000,50 ETH", "2.000", "2000"}, {"1,000,000", "2.500", "2.5"}} {
		if got, err := NotationOf(c[0]).ParseETH(c[1]); err != nil || Exact(got, 18) != c[2] {
			t.Errorf("%s beside %s = %s, %v", c[1], c[0], Exact(got, 18), err)
		}
	}
	// Whoever wrote 0.5 may not have written the other amount.
	if got, err := NotationOf("0.5").ParseETH("1,250"); err == nil {
		t.Errorf("1,250 beside 0.5 = %s", Exact(got, 18))
	}
}

func TestParsePercent(t *testing.T) {
	for form, want := range map[string]uint64{"1": 100, "1,25 %": 125, "30 bps": 30, "0": 0} {
		if got, err := ParsePercent(form); err != nil || got != want {
			t.Errorf("ParsePercent(%q) = %d, %v", form, got, err)
		}
	}
	for _, form := range []string{"0.125", "1e30"} {
		if got, err := ParsePercent(form); err == nil {
			t.Errorf("ParsePercent(%q) = %d", form, got)
		}
	}
}

// FuzzParse checks that an accepted amount survives Exact, and that it equals
// math/big's reading wherever big can read the same spelling.
func FuzzParse(f *testing.F) {
	for _, table := range []map[string][]string{ordinaryForms, refusals} {
		for _, forms := range table {
			for _, form := range forms {
				f.Add(form, uint8(18))
			}
		}
	}
	f.Fuzz(func(t *testing.T, typed string, decimals uint8) {
		got, err := Parse(typed, decimals, "ETH")
		if err != nil {
			return
		}
		if again, err := Parse(Exact(got, decimals), decimals); err != nil || again != got {
			t.Fatalf("%q gave %s, which read back as %s, %v", typed, &got, &again, err)
		}
		want, ok := new(big.Rat).SetString(strings.Replace(typed, ",", ".", 1))
		if !ok {
			return
		}
		scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimals)), nil)
		if want.Cmp(new(big.Rat).SetFrac(got.ToBig(), scale)) != 0 {
			t.Fatalf("%q with %d decimals gave %s", typed, decimals, &got)
		}
	})
}
