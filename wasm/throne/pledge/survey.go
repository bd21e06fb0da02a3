package pledge

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"throne/wasm/amount"
)

// survey is what the list as a whole says about how to read one row.
type survey struct {
	notation amount.Notation
	subunits bool // the unit column has gwei or wei in it

	// What the column after the amount holds, in rows whose amount cannot have been split.
	nextHas struct{ number, text, blank bool }
}

func surveyRows(c *columns, rows records) (s survey) {
	contradicted := false
	for rows.next() {
		cell := c.cell(rows.cells, amountColumn)
		if rows.err != nil || !strings.ContainsAny(cell, digits) {
			continue
		}
		if proved := amount.NotationOf(cell); proved.Mark != amount.AnyMark {
			contradicted = contradicted || s.notation.Mark != amount.AnyMark && s.notation.Mark != proved.Mark
			s.notation = amount.Notation{Mark: proved.Mark, Grouped: proved.Grouped || s.notation.Grouped}
		}
		s.subunits = s.subunits || slices.Contains(subunits, heading(cellAt(rows.cells, c.unit)))

		s.noteNext(c, &rows)
	}
	if contradicted {
		s.notation = amount.Notation{}
	}
	return s
}

func (s *survey) noteNext(c *columns, row *records) {
	after := c.at[amountColumn] + 1
	switch next := cellAt(row.cells, after); {
	case row.separator != ',' || after == len(c.header), c.couldBeSplit(row), c.isTotal(row.cells):
	case next == "":
		s.nextHas.blank = true
	case isNumber(next):
		s.nextHas.number = true
	default:
		s.nextHas.text = true
	}
}

// couldBeSplit reports whether the amount and the next cell could be one number, cut at an unquoted comma.
func (c *columns) couldBeSplit(row *records) bool {
	at := c.at[amountColumn]
	return row.separator == ',' && isInteger(cellAt(row.cells, at)) && isNumber(cellAt(row.cells, at+1)) && !row.quoted[at] && !row.quoted[at+1]
}

func isNumber(cell string) bool {
	if cell == "" || !isInteger(cell[:1]) {
		return false
	}
	_, err := amount.Comma.ParseETH(strings.Replace(cell, ".", ",", 1))
	return err == nil
}

// checkSplit refuses an amount that may have been split, unless the next column is one of numbers.
// The reading is then noted, once.
func (r *reader) checkSplit(row *records) error {
	c, has := &r.columns, r.survey.nextHas
	if !c.couldBeSplit(row) {
		return nil
	}
	after := c.at[amountColumn] + 1
	next := row.cells[after]
	number := quote(row.cells[after-1] + "," + next)
	likeThousands := len(next)-len(strings.TrimLeft(next, digits)) == 3
	switch {
	case len(row.cells) > len(c.header), c.header[after] == "":
		return errors.New("the comma in " + strings.Trim(number, `"`) + " splits the amount in two: use a decimal point, or put it in quotes")
	case has.text, !has.number && (has.blank || likeThousands):
		return errors.New(number + " may be one amount that its comma has split: write the amount with a decimal point")
	case !r.notedSplit && (!has.number || isInteger(next)):
		r.notedSplit = true
		r.Notes = append(r.Notes, "From line "+strconv.Itoa(row.line)+", the likes of "+number+" were read as two cells. If that is one amount, write it with a point.")
	}
	return nil
}
