package text

import (
	"strings"
	"unicode"
)

// Fold prepares typed text for a parser. It drops invisible characters and
// padding, and folds the letters, digits, marks and spaces of other keyboards to ASCII.
func Fold(s string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r < 0x80:
			return r
		case unicode.Is(unicode.Cf, r):
			return -1
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case r == '’' || r == '٬':
			return '\''
		case r == '٫' || r == '。':
			return '.'
		case r == '−':
			return '-'
		}
		for _, zero := range "٠۰०" { // Arabic, Persian, Devanagari
			if r >= zero && r <= zero+9 {
				return r - zero + '0'
			}
		}
		return r
	}, s))
}
