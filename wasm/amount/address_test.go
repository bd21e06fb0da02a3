package amount

import (
	"strings"
	"testing"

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

func FuzzParseAddress(f *testing.F) {
	f.Add(checksummed)
	f.Add(" ethereum:" + strings.ToLower(checksummed))
	f.Fuzz(func(t *testing.T, typed string) {
		got, err := ParseAddress(typed)
		if err != nil {
			return
		}
		digits, folded := got.Hex()[2:], text.Fold(typed)
		if !strings.Contains(folded, digits) && !strings.Contains(folded, strings.ToLower(digits)) && !strings.Contains(folded, strings.ToUpper(digits)) {
			t.Fatalf("%q gave %s", typed, got)
		}
	})
}
