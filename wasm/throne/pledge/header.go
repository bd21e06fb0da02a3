package pledge

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/settle"
)

const (
	separators = ",;\t|"
	// headerWindow is how many bytes of titles and empty rows may precede the header.
	headerWindow = 64 << 10
)

// columnNames are the headings of each column, the best first, so that "name"
// is an extra column beside "wallet" and stands in for it otherwise.
var columnNames = [columnCount][]string{
	walletColumn: {"wallet", "walletaddress", "address", "staker", "account", "name"},
	sideColumn:   {"side"},
	amountColumn: {"amounteth", "amountineth", "ethamount", "amount", "stakeeth", "stake", "pledgeeth", "pledge", "eth"},
}

// findColumns finds the header and the separator, and returns the rows to read.
// A pledge above any header means that the list has none, and uses the usual order.
func findColumns(content string) (columns, records, error) {
	if trim(content) == "" {
		return columns{}, records{}, errors.New("the list is empty")
	}
	// One reading for each separator, all kept on the same line.
	var readings [len(separators)]records
	for i := range readings {
		readings[i] = records{rest: content[:min(len(content), headerWindow)], separator: separators[i]}
	}
	var faulty error // what is wrong with a row that is nearly a header
	for row := earliest(readings[:]); row != nil; row = earliest(readings[:]) {
		if row.read(); row.err != nil {
			continue
		}
		if usualColumns.holdsPledge(row.cells) {
			if faulty != nil {
				break
			}
			return usualColumns, records{rest: content, separator: row.separator}, nil
		}
		found, err := readHeader(row.cells)
		if found.header != nil {
			rows, err := found.skipTitles(content, row.separator, row.line)
			return found, rows, err
		}
		if err != nil {
			faulty = errors.New(BadRow{row.line, err.Error()}.String())
		}
	}
	if faulty == nil {
		faulty = errors.New("the list has no header: add the row wallet,side,amount and separate cells by commas, semicolons or tabs")
	}
	return columns{}, records{}, faulty
}

// earliest returns the unfinished reading that is furthest behind, or nil.
func earliest(readings []records) (first *records) {
	for i := range readings {
		if r := &readings[i]; r.rest != "" && (first == nil || r.passed < first.passed) {
			first = r
		}
	}
	return first
}

// skipTitles skips what is above the header, but not a pledge that sorting has moved there, even a faulty one.
func (c *columns) skipTitles(content string, separator byte, headerLine int) (records, error) {
	for line := 1; ; line++ {
		first, rest, _ := strings.Cut(content, "\n")
		row := records{rest: first, separator: separator}
		row.read()
		_, badSide := settle.ParseSide(c.cell(row.cells, sideColumn))
		_, badAmount := amount.ParseETH(c.cell(row.cells, amountColumn))
		named := c.cell(row.cells, walletColumn) != "" && c.cell(row.cells, sideColumn) != ""
		if line == headerLine || c.holdsPledge(row.cells) || named && (badSide == nil || badAmount == nil) {
			return records{rest: content, separator: separator, passed: line - 1}, nil
		}
		if unit := unitOfTitle(first); unit != "" && c.unit == noColumn && !c.saysETH() {
			return records{}, errors.New(BadRow{line, "the title speaks of amounts in " + unit + `: head the column "Amount (ETH)" if they are in ETH, or add a unit column`}.String())
		}
		content = rest
	}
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
		var found []int
		for _, name := range names {
			at := slices.Index(headings, name)
			if at < 0 {
				continue
			}
			if len(found) == 0 && slices.Contains(headings[at+1:], name) {
				return columns{}, errors.New("the header has two " + usualHeader[column] + " columns: rename one")
			}
			found = append(found, at)
		}
		if found == nil {
			missing = append(missing, usualHeader[column])
			continue
		}
		c.at[column], c.rivals[column] = found[0], found[1:]
	}
	switch len(missing) {
	case 0:
		c.header, c.headings = slices.Clone(cells), headings
		c.findUnit()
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
