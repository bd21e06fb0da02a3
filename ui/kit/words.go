package kit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"throne/wasm/text"
)

// maxSentence bounds a message, parts of which may come from a node, a wallet or a token.
const maxSentence = 400

// Sentence writes an error for a reader: capitalised, with a full stop. It returns "" for nil.
func Sentence(err error) string {
	if err == nil {
		return ""
	}
	s := text.Safe(err.Error(), maxSentence)
	word, _, _ := strings.Cut(s, " ")
	if first, size := utf8.DecodeRuneInString(s); s != "" && !strings.Contains(word, ".") { // a file name keeps its case
		s = string(unicode.ToUpper(first)) + s[size:]
	}
	if last, _ := utf8.DecodeLastRuneInString(s); !strings.ContainsRune(".?!…", last) {
		s += "."
	}
	return s
}

// Pick is the conditional expression that templates lack.
func Pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// ARIA writes a boolean as ARIA attributes want it; vugu would write the attribute's own name.
func ARIA(state bool) string { return Pick(state, "true", "false") }
