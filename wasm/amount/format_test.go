package amount

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestShort(t *testing.T) {
	for exact, want := range map[string]string{
		"0": "0", "0.000000000000000001": "<0.00000001", "0.00000001": "0.00000001", "0.000001239": "0.00000123",
		"0.00123456": "0.001234", "0.062": "0.062", "0.99999": "0.9999", "12.345678": "12.3456", "1.00001": "1",
		"1000": "1,000.00", "999999.999": "999,999.99", "1000000": "1M", "1239999": "1.23M", "45600000000": "45.6B",
		"999999999999999": "999.99T", "1230000000000000": "1.23e15",
	} {
		v, err := ParseETH(exact)
		if got := Short(v, 18); err != nil || got != want {
			t.Errorf("Short(%s) = %s, %v; want %s", exact, got, err, want)
		}
	}
}

func TestExactParsesBackAndShortIsNeverZero(t *testing.T) {
	for _, random := range randomAmounts(5000) {
		for _, decimals := range []uint8{0, 3, 18, uint8(random.b.Uint64())} {
			v := random.a
			if back, err := Parse(Exact(v, decimals), decimals); err != nil || back != v {
				t.Fatalf("%s read back as %s, %v", Exact(v, decimals), &back, err)
			}
			if short := Short(v, decimals); (short == "0") != v.IsZero() {
				t.Fatalf("%s shows as %s", Exact(v, decimals), short)
			}
		}
	}
}

func TestSpokenETH(t *testing.T) {
	for wei, want := range map[uint64]string{0: "0 ETH", 1: "1 wei", 1e17: "0.1 ETH", 1e17 + 1: "0.1 ETH + 1 wei", 1e17 + 11: "0.100000000000000011 ETH"} {
		if got := SpokenETH(New(wei)); got != want {
			t.Errorf("SpokenETH(%d) = %s, want %s", wei, got, want)
		}
	}
}

func TestJSON(t *testing.T) {
	encoded, err := json.Marshal(struct{ Wei JSON }{JSON{0, 1}})
	if err != nil || string(encoded) != `{"Wei":"18446744073709551616"}` {
		t.Fatalf("got %s, %v", encoded, err)
	}
	var decoded struct{ Wei JSON }
	if err := json.Unmarshal(encoded, &decoded); err != nil || decoded.Wei != (JSON{0, 1}) {
		t.Errorf("got %v, %v", decoded, err)
	}
	for _, bad := range []string{`""`, `"+1"`, `"1.5"`, `"0x1"`, `1`} {
		if json.Unmarshal([]byte(bad), new(JSON)) == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}

func ExampleParseETH() {
	wei, _ := ParseETH("1.234,56789 ETH")
	fmt.Println(ExactETH(wei), "|", ShortETH(wei), "|", Percent(125))
	_, err := ParseETH("1,234")
	fmt.Println(err)
	// Output:
	// 1234.56789 ETH | 1,234.56 ETH | 1.25%
	// "1,234" is ambiguous: write 1234 or 1.234
}
