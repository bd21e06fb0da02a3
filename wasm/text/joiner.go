package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nonJoiner = '\u200c'
	joiner    = '\u200d'
)

// taggedFlags are those of England, Scotland and Wales, the only emoji spelled with invisible letters.
var taggedFlags = [...]string{
	"🏴\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f",
	"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
	"🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
}

// shapes reports whether the invisible character at s[at] changes how its neighbours are drawn,
// as within 👩‍🚀 or a Persian word, and so cannot disguise one name as another.
func shapes(s string, at int) bool {
	r, size := utf8.DecodeRuneInString(s[at:])
	before, _ := utf8.DecodeLastRuneInString(s[:at])
	after, _ := utf8.DecodeRuneInString(s[at+size:])
	switch {
	case r == joiner && (isEmoji(before) || before == '\ufe0f') && isEmoji(after):
		return true
	case r == joiner || r == nonJoiner:
		return isCursive(before) && (isCursive(after) || unicode.IsMark(before))
	}
	const tagSize = 4 // bytes, as is the 🏴 that they follow
	for _, flag := range taggedFlags {
		for start := at - tagSize; start >= 0 && start > at-len(flag); start -= tagSize {
			if strings.HasPrefix(s[start:], flag) {
				return true
			}
		}
	}
	return false
}

// isEmoji goes by block, so that it holds for emoji newer than Go's tables.
func isEmoji(r rune) bool {
	return r >= 0x1f000 && r <= 0x1faff || r >= 0x2190 && r <= 0x2bff && r != 0x2800
}

// isCursive reports whether r is a letter or a mark of Arabic, Syriac or an Indic script.
func isCursive(r rune) bool {
	return r >= 0x0600 && r <= 0x0dff && (unicode.IsLetter(r) || unicode.IsMark(r))
}
