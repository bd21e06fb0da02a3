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
	// broken is how many bytes of rest are lines that a broken quote has run over. Each is read
	// by itself, since following every quote in them to the same dead end takes quadratic time.
	broken int

	// The current record. next reuses cells and quoted.
	line   int
	text   string
	cells  []string
	quoted []bool // of each cell
	err    error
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
	_, nextLine, _ := strings.Cut(start, "\n")
	alone := r.broken > 0
	if alone {
		r.rest = start[:len(start)-len(nextLine)]
	}
	r.line, r.cells, r.quoted, r.err = r.passed+1, r.cells[:0], r.quoted[:0], nil
	for more := true; more; {
		more = r.readCell()
	}
	if r.err != nil && !alone {
		r.broken = strings.LastIndexByte(start[:len(start)-len(r.rest)], '\n') + 1
	}
	if r.err != nil || alone {
		r.rest = nextLine
	}
	r.text = start[:len(start)-len(r.rest)]
	r.broken = max(r.broken-len(r.text), 0)
	r.passed += strings.Count(r.text, "\n")
}

func (r *records) spansLines() bool { return strings.Contains(strings.TrimSuffix(r.text, "\n"), "\n") }

// readCell appends one cell, and reports whether the record has another.
func (r *records) readCell() (more bool) {
	end := r.cellEnd(r.rest)
	cell := trim(r.rest[:end])
	// ="0x…" is how exports keep a spreadsheet from reading text as a number.
	quoted := strings.HasPrefix(cell, `"`) || strings.HasPrefix(cell, `="`)
	if quoted {
		_, inside, _ := strings.Cut(r.rest, `"`)
		closing := closingQuote(inside)
		if closing < 0 {
			r.rest, r.err = "", errQuote
			return false
		}
		cell, r.rest = trim(strings.ReplaceAll(inside[:closing], `""`, `"`)), inside[closing+1:]
		if end = r.cellEnd(r.rest); trim(r.rest[:end]) != "" {
			r.err = errQuote
			return false
		}
	}
	if len(r.cells) == maxColumns {
		r.err = errors.New(`the row has more than 16,384 columns, or a stray " mark joins it to those below`)
		return false
	}
	r.cells, r.quoted = append(r.cells, cell), append(r.quoted, quoted)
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
