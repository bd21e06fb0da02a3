package pledge

import (
	"errors"
	"strings"
	"unicode"
)

// records walks the non-empty records of delimited text. Unlike encoding/csv it
// allows padding around quotes, and after a broken quote it resumes on the next
// line, so that later rows are still checked. A copy walks independently.
type records struct {
	rest      string
	separator byte
	passed    int // line breaks before rest

	// The current record. next reuses cells.
	line  int
	text  string
	cells []string
	err   error
}

var errQuote = errors.New(`a quoted cell is not closed properly: check its " marks`)

// next moves to the next record that is not empty.
func (r *records) next() bool {
	for r.rest != "" {
		if r.read(); r.err != nil || filled(r.cells) > 0 {
			return true
		}
	}
	return false
}

func (r *records) read() {
	start := r.rest
	r.line, r.cells, r.err = r.passed+1, r.cells[:0], nil
	for more := true; more; {
		more = r.readCell()
	}
	if r.err != nil {
		_, r.rest, _ = strings.Cut(start, "\n")
	}
	r.text = start[:len(start)-len(r.rest)]
	r.passed += strings.Count(r.text, "\n")
}

// readCell appends one cell, and reports whether the record has another.
func (r *records) readCell() (more bool) {
	end := r.cellEnd(r.rest)
	cell := trim(r.rest[:end])
	// ="0x…" is how exports keep a spreadsheet from reading text as a number.
	if strings.HasPrefix(cell, `"`) || strings.HasPrefix(cell, `="`) {
		_, inside, _ := strings.Cut(r.rest, `"`)
		closing := closingQuote(inside)
		if closing < 0 {
			r.err = errQuote
			return false
		}
		cell, r.rest = trim(strings.ReplaceAll(inside[:closing], `""`, `"`)), inside[closing+1:]
		if end = r.cellEnd(r.rest); trim(r.rest[:end]) != "" {
			r.err = errQuote
			return false
		}
	}
	if len(r.cells) == maxColumns {
		r.err = errors.New("the row has more than 16,384 columns")
		return false
	}
	r.cells = append(r.cells, cell)
	more = end < len(r.rest) && r.rest[end] == r.separator
	r.rest = r.rest[min(end+1, len(r.rest)):]
	return more
}

// maxColumns is the width of a spreadsheet.
const maxColumns = 16_384

func (r *records) cellEnd(s string) int {
	at := 0
	for at < len(s) && s[at] != r.separator && s[at] != '\n' {
		at++
	}
	return at
}

func closingQuote(s string) int {
	for at := 0; at < len(s); at++ {
		if s[at] == '"' {
			if !strings.HasPrefix(s[at+1:], `"`) {
				return at
			}
			at++
		}
	}
	return -1
}

// trim removes padding, the invisible kinds too.
func trim(cell string) string {
	return strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r > 0x7f && unicode.Is(unicode.Cf, r) })
}

// filled counts cells up to the last that is not empty.
func filled(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}
