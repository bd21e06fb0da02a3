package amount

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/text"
)

const checksummed = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"

func TestParseAddress(t *testing.T) {
	for _, form := range []string{
		checksummed, strings.ToLower(checksummed), strings.ToUpper(checksummed), checksummed[2:],
		" " + checksummed + "\u200b\n", `"` + checksummed + `"`, "'" + checksummed, "ethereum:" + checksummed,
	} {
		if got, err := ParseAddress(form); err != nil || got.Hex() != checksummed || ShortAddress(got) != "0x5aAe…eAed" {
			t.Errorf("ParseAddress(%q) = %s, %v", form, got, err)
		}
	}
}

func TestParseAddressNamesTheCause(t *testing.T) {
	for form, cause := range map[string]string{
		checksummed[:41] + "D":    "may have a typo",
		checksummed[:41]:          "has 39 hex digits",
		checksummed + "00":        "has 42 hex digits",
		checksummed[:41] + "O":    "'O' is not a hex digit",
		"0x5aAe…eAed":             "shortened",
		"alice.eth":               "names are not looked up",
		"alice":                   "0x and 40 hex digits",
		" ":                       ErrEmpty.Error(),
		strings.Repeat("a", 9999): "too long",
	} {
		if _, err := ParseAddress(form); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("ParseAddress(%.50q): %v; want %q", form, err, cause)
		}
	}
}

func TestAnAddressMarkedForAChain(t *testing.T) {
	const demo, robinhood, none = 31337, 4663, 0
	for _, c := range []struct {
		form    string // A stands for the address
		chainID uint64
		refusal string
	}{
		{"ethereum:A@0x7a69", demo, ""},
		{"ethereum:pay-A@4663?value=1e18", robinhood, ""},
		{"ethereum:A?value=1e18", robinhood, ""},
		{"eip155:4663:A", robinhood, ""},
		{"Robinhood:A", robinhood, ""},
		{"robinhood:A", none, ""},
		{"ethereum:A@31337", none, ""},
		{"eth:A", 1, ""},
		{"ethereum:A@0x7a69", robinhood, "is for chain 31337, not this one"},
		{"ethereum:A@0x1", none, "is for chain 1, not this one"},
		{"ethereum:A@0", none, "is for chain 0"},
		{"ethereum:A@", demo, "which is not a number"},
		{"eip155:8453:A", robinhood, "is for chain 8453"},
		{"eth:A", none, `the prefix "eth:", which is not this chain's`},
		{"arb1:A", robinhood, `the prefix "arb1:"`},
		{"robinhood-testnet:A", robinhood, "not this chain's"},
		{"ethereum:A@4663/transfer?address=A&uint256=1", robinhood, "a request to call a contract"},
		{"https://explorer.example/address/A", robinhood, "other text beside the address"},
		{"my wallet: A", robinhood, "other text beside the address"},
	} {
		typed := strings.ReplaceAll(c.form, "A", checksummed)
		got, err := ParseAddressOn(typed, c.chainID)
		if c.refusal == "" && (err != nil || got.Hex() != checksummed) || c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s on chain %d: %s, %v; want %q", c.form, c.chainID, got, err, c.refusal)
		}
	}
}

func TestMeansAddress(t *testing.T) {
	for want, forms := range map[bool][]string{
		true: {
			checksummed, checksummed[2:], "0x1234", "0x5aAe…eAed", "eth:0x5aAe...eAed", "eth:" + checksummed[:41], "O" + checksummed[1:],
			checksummed[:20] + " " + checksummed[20:], "Ada (" + checksummed + ")", "\u200b０ｘ" + checksummed[2:],
		},
		false: {"", "Ada", "0xAlice", "ada.eth", checksummed + ".eth", "Team: Ada", "face", "The treasury of the Faded Cafe Decade DAO, a cooperative"},
	} {
		for _, form := range forms {
			if MeansAddress(form) != want {
				t.Errorf("MeansAddress(%q) is not %t", form, want)
			}
		}
	}
}

// FuzzParseAddress checks that an accepted address was in the input and reads back, and that
// the plain form is accepted exactly when go-ethereum finds it in one case or checksummed.
func FuzzParseAddress(f *testing.F) {
	for _, form := range []string{"A", " ethereum:A", "ethereum:pay-A@0x1237?value=1", "eip155:4663:A", "robinhood:A", "eth:A"} {
		f.Add(strings.Replace(form, "A", checksummed, 1))
		f.Add(strings.Replace(form, "A", strings.ToLower(checksummed), 1))
	}
	f.Fuzz(func(t *testing.T, typed string) {
		got, err := ParseAddressOn(typed, 4663)
		if common.IsHexAddress(typed) {
			digits := typed[len(typed)-40:]
			mixed, _ := common.NewMixedcaseAddressFromString("0x" + digits)
			valid := mixed.ValidChecksum() || digits == strings.ToLower(digits) || digits == strings.ToUpper(digits)
			if valid != (err == nil) || valid && got != mixed.Address() {
				t.Fatalf("%q gave %s, %v", typed, got, err)
			}
		}
		if err != nil {
			return
		}
		again, err := ParseAddress(got.Hex())
		if err != nil || again != got || !strings.Contains(strings.ToLower(text.Fold(typed)), strings.ToLower(got.Hex()[2:])) {
			t.Fatalf("%q gave %s, which read back as %s, %v", typed, got, again, err)
		}
		if !MeansAddress(typed) {
			t.Fatalf("%q is an address that would be taken for a name", typed)
		}
	})
}
