package pledge

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/settle"
)

const (
	separators = ",;\t|"
	digits     = "0123456789"
	// headerWindow is how many bytes of titles and empty rows may precede the header.
	headerWindow = 64 << 10
)

const (
	walletColumn = iota
	sideColumn
	amountColumn
	columnCount
)

// columnNames are the headings of each column, the best first, so that "name"
// is an extra column beside "wallet" and stands in for it otherwise.
var columnNames = [columnCount][]string{
	walletColumn: {"wallet", "walletaddress", "address", "staker", "account", "name"},
	sideColumn:   {"side"},
	amountColumn: {"amount", "amounteth", "amountineth", "ethamount", "stake", "stakeeth", "pledge", "pledgeeth", "eth"},
}

// columns says where a row keeps its wallet, side and amount.
type columns struct {
	at     [columnCount]int
	header []string
}

var usualColumns = columns{[columnCount]int{0, 1, 2}, []string{"wallet", "side", "amount"}}

// findColumns finds the header and the separator, and returns the rows to read.
// A pledge above any header means that the list has none, and uses the usual order.
func findColumns(content string) (columns, records, error) {
	if trim(content) == "" {
		return columns{}, records{}, errors.New("the list is empty")
	}
	var faulty error // what is wrong with a row that is nearly a header
	window := content[:min(len(content), headerWindow)]
	for line, start := 1, 0; start < len(window); line++ {
		first, _, _ := strings.Cut(window[start:], "\n")
		for _, separator := range []byte(separators) {
			row := records{rest: window[start:], separator: separator, passed: line - 1}
			if row.read(); row.err != nil {
				continue
			}
			if usualColumns.holdsPledge(row.cells) {
				if faulty != nil {
					return columns{}, records{}, faulty
				}
				return usualColumns, records{rest: content, separator: separator}, nil
			}
			found, err := readHeader(row.cells)
			if found.header != nil {
				return found, found.firstRow(content, separator, line), nil
			}
			if err != nil {
				faulty = errors.New(BadRow{line, err.Error()}.String())
			}
		}
		start += len(first) + 1
	}
	if faulty == nil {
		faulty = errors.New("the list has no header: add the row wallet,side,amount and separate cells by commas, semicolons or tabs")
	}
	return columns{}, records{}, faulty
}

// firstRow skips the titles above the header, but not a pledge that sorting has moved there, even a faulty one.
func (c *columns) firstRow(content string, separator byte, headerLine int) records {
	for line := 1; ; line++ {
		first, rest, _ := strings.Cut(content, "\n")
		row := records{rest: first, separator: separator}
		row.read()
		_, badSide := settle.ParseSide(c.cell(row.cells, sideColumn))
		_, badAmount := amount.ParseETH(c.cell(row.cells, amountColumn))
		named := c.cell(row.cells, walletColumn) != "" && c.cell(row.cells, sideColumn) != ""
		if line == headerLine || c.holdsPledge(row.cells) || named && (badSide == nil || badAmount == nil) {
			return records{rest: content, separator: separator, passed: line - 1}
		}
		content = rest
	}
}

func (c *columns) holdsPledge(cells []string) bool {
	_, err := settle.ParseSide(c.cell(cells, sideColumn))
	return err == nil && strings.ContainsAny(c.cell(cells, amountColumn), digits)
}

// readHeader returns no columns and no error for a row that is nothing like a header.
func readHeader(cells []string) (columns, error) {
	headings := make([]string, len(cells))
	for i, cell := range cells {
		headings[i] = heading(cell)
	}
	var c columns
	var missing []string
	for column, names := range columnNames {
		name := slices.IndexFunc(names, func(name string) bool { return slices.Contains(headings, name) })
		if name < 0 {
			missing = append(missing, names[0])
			continue
		}
		c.at[column] = slices.Index(headings, names[name])
		if slices.Contains(headings[c.at[column]+1:], names[name]) {
			return columns{}, errors.New("the header has two " + names[0] + " columns: rename one")
		}
	}
	switch len(missing) {
	case 0:
		c.header = slices.Clone(cells)
	case 1:
		return columns{}, errors.New("the header has no " + missing[0] + " column: it needs wallet, side and amount (in ETH)")
	}
	return c, nil
}

// heading reduces "Amount (ETH)" to "amounteth".
func heading(cell string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Sc, r) || r == '%' {
			return unicode.ToLower(r)
		}
		return -1
	}, text.Fold(cell))
}

func (c *columns) cell(cells []string, column int) string { return cellAt(cells, c.at[column]) }

func cellAt(cells []string, at int) string {
	if at >= len(cells) {
		return ""
	}
	return cells[at]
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
func (c *columns) checkShape(cells []string, separator byte) error {
	after := c.at[amountColumn] + 1
	whole, next := c.cell(cells, amountColumn), cellAt(cells, after)
	spills := len(cells) > len(c.header) || cellAt(c.header, after) == ""
	if separator == ',' && spills && isInteger(whole) && next != "" && isInteger(next[:1]) {
		return errors.New("the comma in " + text.Safe(whole+","+next, 48) + " splits the amount in two: use a decimal point, or put it in quotes")
	}
	if n := filled(cells); n > len(c.header) {
		return errors.New("the row has " + strconv.Itoa(n) + " cells and the header " + strconv.Itoa(len(c.header)))
	}
	if len(cells) == 1 {
		return errors.New(`"` + text.Safe(cells[0], 48) + `" is one cell: separate wallet, side and amount as the other rows do`)
	}
	for column, names := range columnNames {
		if c.cell(cells, column) == "" {
			return errors.New("the " + names[0] + " is missing")
		}
	}
	return nil
}

// checkQuotes refuses a record in which stray quotes, such as ditto marks, have swallowed the next pledge.
func (c *columns) checkQuotes(row *records) error {
	if !strings.Contains(strings.TrimSuffix(row.text, "\n"), "\n") {
		return nil
	}
	pledges := 0
	for line := range strings.Lines(row.text) {
		if c.holdsPledge(strings.Split(line, string(row.separator))) {
			pledges++
		}
	}
	if pledges > 1 {
		return errors.New(`a " mark here joins this row to the pledge below it: remove the mark`)
	}
	return nil
}

// mayBeSplit returns the amount and the next cell as one number, if an unquoted decimal comma could have made them.
func (c *columns) mayBeSplit(row *records) (number string, could bool) {
	whole, next := c.cell(row.cells, amountColumn), cellAt(row.cells, c.at[amountColumn]+1)
	if row.separator != ',' || !isInteger(whole) || !isInteger(next) {
		return "", false
	}
	return text.Safe(whole+","+next, 48), true
}

func isInteger(s string) bool { return s != "" && strings.Trim(s, digits) == "" }
