package pledge

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"throne/wasm/text"
	"throne/wasm/throne/settle"
)

const digits = "0123456789"

const (
	walletColumn = iota
	sideColumn
	amountColumn
	columnCount

	noColumn = -1
)

// columns says where a row keeps its wallet, side and amount.
type columns struct {
	at     [columnCount]int
	rivals [columnCount][]int // columns whose headings would do as well
	unit   int                // or noColumn
	// converted means that the amount in ETH stands beside one in other units, which are no concern of ours.
	converted bool

	header, headings []string // as written, and reduced
}

var (
	usualHeader  = []string{"wallet", "side", "amount"}
	usualColumns = columns{at: [columnCount]int{0, 1, 2}, unit: noColumn, header: usualHeader, headings: usualHeader}
)

func (c *columns) cell(cells []string, column int) string { return cellAt(cells, c.at[column]) }

func cellAt(cells []string, at int) string {
	if at < 0 || at >= len(cells) {
		return ""
	}
	return cells[at]
}

func (c *columns) holdsPledge(cells []string) bool {
	_, err := settle.ParseSide(c.cell(cells, sideColumn))
	return err == nil && strings.ContainsAny(c.cell(cells, amountColumn), digits)
}

// isLayout reports whether a row is part of a table's layout and holds no data:
// a rule or a code fence from a chat, a row of units, or the header again where
// two lists were joined.
func (c *columns) isLayout(cells []string) bool {
	if !slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, "-=:`") != "" }) {
		return true
	}
	if c.cell(cells, walletColumn)+c.cell(cells, sideColumn) == "" {
		return heading(c.cell(cells, amountColumn)) == "eth"
	}
	for _, at := range c.at {
		if !strings.EqualFold(cellAt(cells, at), c.header[at]) {
			return false
		}
	}
	return true
}

// checkShape refuses a row whose cells do not line up with the header.
func (c *columns) checkShape(row *records) error {
	cells := row.cells
	switch n := filled(cells); {
	case row.spansLines() && (n > len(c.header) || c.pledgesIn(row) > 1):
		return errors.New(`a " mark here joins this row to the pledge below it: remove the mark`)
	case n > len(c.header):
		return errors.New("the row has " + strconv.Itoa(n) + " cells and the header " + strconv.Itoa(len(c.header)))
	case c.cell(cells, walletColumn)+c.cell(cells, sideColumn) == "" && isOtherUnit(heading(c.cell(cells, amountColumn))):
		return errors.New("this row gives the amounts in " + quote(c.cell(cells, amountColumn)) + ", and they are read as ETH: convert them, or add a unit column")
	case len(cells) == 1:
		return errors.New(quote(cells[0]) + " is one cell: separate wallet, side and amount as the other rows do")
	}
	for column, name := range usualHeader {
		switch cell := c.cell(cells, column); {
		case cell == "":
			return errors.New("the " + name + " is missing")
		case isErrorCell(cell):
			return errors.New("the " + name + " is " + quote(cell) + ", which a spreadsheet shows in place of a value: mend that cell")
		}
	}
	return nil
}

// pledgesIn counts the lines of a record that are pledges by themselves, as when ditto marks were taken for quotes.
func (c *columns) pledgesIn(row *records) (n int) {
	for line := range strings.Lines(row.text) {
		if c.holdsPledge(strings.SplitN(line, string(row.separator), len(c.header)+1)) {
			n++
		}
	}
	return n
}

// isErrorCell recognises #REF!, #NAME?, #N/A and their translations, the #### of a narrow column,
// LibreOffice's Err:502, and a formula that is still fetching.
func isErrorCell(cell string) bool {
	switch code, marked := strings.CutPrefix(cell, "#"); {
	case !marked:
		return strings.HasPrefix(cell, "Err:") && isInteger(cell[len("Err:"):]) || cell == "Loading..."
	case code != strings.ToUpper(code) || strings.Contains(code, " "):
		return false
	default:
		return strings.ContainsAny(code, "#!?/_") || code == "NV"
	}
}

func isInteger(s string) bool { return s != "" && strings.Trim(s, digits) == "" }

func quote(cell string) string { return `"` + text.Safe(cell, 48) + `"` }
