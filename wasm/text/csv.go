package text

import (
	"strings"
	"unicode"
)

// CSV builds a comma-separated file in which no cell can become a spreadsheet
// formula. The zero value is an empty file.
type CSV struct{ out []byte }

// Row appends one record. A cell that a spreadsheet would evaluate gets a
// leading apostrophe; a plain negative number stays a number.
func (c *CSV) Row(cells ...string) {
	if c.out == nil {
		c.out = []byte("\ufeff") // without it Excel reads UTF-8 as its local code page
	}
	for i, cell := range cells {
		if i > 0 {
			c.out = append(c.out, ',')
		}
		cell = defuse(strings.ToValidUTF8(cell, "\ufffd"))
		if strings.ContainsAny(cell, "\",;\t\r\n") {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		c.out = append(c.out, cell...)
	}
	c.out = append(c.out, "\r\n"...)
}

// Bytes returns the file: UTF-8 with a byte-order mark and CRLF line ends.
func (c *CSV) Bytes() []byte { return c.out }

// defuse also guards what follows a separator inside the cell: a spreadsheet set
// to split on semicolons ignores the quotes and starts a new cell there.
func defuse(cell string) string {
	if isNegativeNumber(cell) || !strings.ContainsAny(cell, formulaStarts) {
		return cell
	}
	var out strings.Builder
	atStart := true
	for _, r := range cell {
		switch {
		case atStart && strings.ContainsRune(formulaStarts, r):
			out.WriteByte('\'')
			atStart = false
		case strings.ContainsRune(",;\t\r\n", r):
			atStart = true
		case r != '"' && !unicode.IsSpace(r) && !invisible(r):
			atStart = false
		}
		out.WriteRune(r)
	}
	return out.String()
}

const formulaStarts = "=+-@＝＋－＠"

func isNegativeNumber(cell string) bool {
	digits, negative := strings.CutPrefix(cell, "-")
	digits = strings.Replace(digits, ".", "", 1)
	return negative && digits != "" && strings.Trim(digits, "0123456789") == ""
}
