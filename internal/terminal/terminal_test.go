package terminal

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"throne/internal/testkit"
)

// filter writes text in pieces of a size.
func filter(t *testing.T, text string, size int) string {
	var out strings.Builder
	w := NewWriter(&out)
	for ; text != ""; text = text[min(size, len(text)):] {
		testkit.Must(w.Write([]byte(text[:min(size, len(text))])))(t)
	}
	testkit.Check(t, w.Flush())
	return out.String()
}

const ordinary = "\ufeffZoë,\t👩\u200d🚀 🏴\U000e0067\U000e007f می\u200cخواهم \\ …\r\n\n"

var samples = map[string]string{
	ordinary:               ordinary,
	"\x1b[2J\x1b]0;x\a":    `\u001b[2J\u001b]0;x\u0007`,
	"\u009b31m\x7f\b":      `\u009b31m\u007f\u0008`,
	"a\u202eb\u2066\u2028": `a\u202eb\u2066\u2028`,
	"paid\rlost\r":         `paid\u000dlost\u000d`,
	"\U000e0041":           `\udb40\udc41`,
	"\x9b31m cut \xf0\x9f": "\ufffd31m cut \ufffd\ufffd",
}

func TestControlsAreShownAndTextIsKept(t *testing.T) {
	for text, want := range samples {
		for _, size := range []int{1, 2, 100} {
			if got := filter(t, text, size); got != want {
				t.Errorf("%q in pieces of %d gave %q, want %q", text, size, got, want)
			}
		}
	}
}

func FuzzWriter(f *testing.F) {
	for text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		shown := filter(t, text, 3)
		if rest := strings.NewReplacer("\r\n", "", "\n", "", "\t", "").Replace(shown); !utf8.ValidString(rest) || strings.ContainsFunc(rest, unicode.IsControl) {
			t.Errorf("%q is shown as %q", text, shown)
		}
		var before, after string
		encoded := testkit.Must(json.Marshal(text))(t)
		testkit.Check(t, json.Unmarshal(encoded, &before))
		testkit.Check(t, json.Unmarshal([]byte(filter(t, string(encoded), 3)), &after))
		if after != before {
			t.Errorf("in JSON, %q became %q", before, after)
		}
	})
}
