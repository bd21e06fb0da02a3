// Package text makes untrusted text safe to show or export, and writes
// durations and dates the same way everywhere.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxStackedMarks = 3 // more accents than this spill over neighbouring lines
	bytesPerRune    = 16
)

// Safe returns s as one line of at most limit characters, the last of them "…"
// if it was cut. Runs of white space become one space. Invalid UTF-8, controls
// and invisible characters (bidi overrides among them) become "�", so that a
// disguised name cannot pass for the plain one; those that join emoji or shape
// a script stay. Its work is bounded by limit.
func Safe(s string, limit int) string {
	if limit < 1 {
		return ""
	}
	var out []rune
	marks, cut := 0, false
	for at, r := range s {
		if cut = at/bytesPerRune > limit; cut {
			break
		}
		if marks++; !unicode.IsMark(r) {
			marks = 0
		}
		switch {
		case marks > maxStackedMarks:
			continue
		case unicode.IsSpace(r):
			if len(out) == 0 || out[len(out)-1] == ' ' {
				continue
			}
			r = ' '
		case invisible(r) && !shapes(s, at):
			r = utf8.RuneError
		}
		out = append(out, r)
	}
	if len(out) > 0 && out[len(out)-1] == ' ' {
		out = out[:len(out)-1]
	}
	if cut || len(out) > limit {
		out = append(out[:min(len(out), limit-1)], '…')
	}
	return string(out)
}

func invisible(r rune) bool {
	const blankLetters = "\u034f\u115f\u1160\u2800\u3164\uffa0"
	return !unicode.IsGraphic(r) && !isEmoji(r) || strings.ContainsRune(blankLetters, r)
}

// Count writes n with its noun, which takes a plain "s": "1 wallet", "12,000 rows".
func Count(n int, noun string) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	if n != 1 {
		noun += "s"
	}
	return digits + " " + noun
}
