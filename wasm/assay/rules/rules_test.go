package rules

import (
	"testing"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// The ladders themselves are held against the contract in test/parity.

func TestRatios(t *testing.T) {
	for _, c := range []struct{ multiplier, misread, premium, premiumBps string }{
		{"4000000000000000000", "75", "300", "30000"},
		{"1005101770003214918", "0.5076", "0.5102", "51.02"},
		{"500000000000000000", "100", "-50", "-5000"},
		{"1000000500000000000", "0", "0.0001", "0.01"},
		{"999999999999999999", "0", "0", "0"},
	} {
		m := *uint256.MustFromDecimal(c.multiplier)
		if misread, premium := Misread(m), Premium(m); misread.Percent() != c.misread || premium.Percent() != c.premium || premium.BasisPoints() != c.premiumBps {
			t.Errorf("%s: misread %s%%, premium %s%% or %s bps", c.multiplier, misread.Percent(), premium.Percent(), premium.BasisPoints())
		}
	}
	if huge := Change(amount.New(1), *new(uint256.Int).SetAllOne()); !huge.AtLeast(10_000) {
		t.Errorf("an overflowing ratio is %s%%", huge.Percent())
	}
}

func TestDollars(t *testing.T) {
	for usd8, want := range map[uint64]string{
		0: "$0.00", 999_999: "under $0.01", 1e6: "$0.01", 99_999_999_999: "$999.99", 123_450e6: "$1,234.50", 1e15: "$10,000,000.00",
	} {
		if got := Dollars(amount.New(usd8)); got != want {
			t.Errorf("Dollars(%d) = %s, want %s", usd8, got, want)
		}
	}
}

func TestPairing(t *testing.T) {
	for description, want := range map[string]Fault{
		"RHSPY / USD": "", "Robinhood SPY / USD": "", "Robinhood SPY-USD": "", "rhSPY/USD": "",
		"RHSPYG / USD": ForeignFeed, "ETH / USD": ForeignFeed, "": ForeignFeed,
		"SPY / USD": ForeignFeed, "Robinhood SPY / ETH": ForeignFeed, "RHQQQ / RHSPY": ForeignFeed, "Robinhood QQQ / SPY": ForeignFeed,
	} {
		if got := (&Feed{Description: &description}).PairingFault("SPY"); got != want {
			t.Errorf("%q: %q, want %q", description, got, want)
		}
	}
}
