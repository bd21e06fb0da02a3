package shell

import (
	"strings"
	"unicode"

	"throne/internal/weburl"
)

// takesQuery marks the sections that keep their state in a query. On any other link, a query is a tracker's.
var takesQuery = map[string]bool{"": true, "t": true, calculatorSection: true}

// tidy undoes what browsers and chat apps do to a link: they escape it, add queries of their own, and take
// the punctuation after it for part of it. No route ends in anything but a letter or a digit.
func tidy(route string) string {
	path, query, _ := strings.Cut(strings.ReplaceAll(weburl.Unescape(route), "&amp;", "&"), "?")
	if section, _ := splitRoute(path); takesQuery[section] {
		path = trimEnd(path) + "?" + strings.ReplaceAll(query, "?", "&")
	}
	return trimEnd(path)
}

func trimEnd(link string) string {
	return strings.TrimRightFunc(link, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
