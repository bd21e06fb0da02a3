// Package pledge reads a coalition's list of pledges, however a person or a
// spreadsheet saved it, and works out what each wallet would be paid.
package pledge

import (
	"errors"
	"strconv"
	"strings"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/settle"
)

// The limits of a list. Read checks both before it parses anything.
const (
	MaxBytes = 32 << 20
	maxLines = 500_000
)

// ErrTooLarge is the error for a list past either limit.
var ErrTooLarge = errors.New("the list is too large: the limit is 32 MiB and 500,000 lines")

// List is a list of pledges, added up by wallet.
type List struct {
	Wallets []Wallet // in order of first appearance
	Totals  settle.Stakes
	Pledges int
	Notes   []string // what Read inferred from the list as a whole, as sentences
}

// Wallet is all that one address or name pledged.
type Wallet struct {
	Name   string // a checksummed address, or a name as first written
	Stakes settle.Stakes
}

// BadRow is a row that is not a pledge.
type BadRow struct {
	Line  int
	Cause string
}

// String returns "line 4: " and the cause.
func (r BadRow) String() string { return "line " + strconv.Itoa(r.Line) + ": " + r.Cause }

// maxBadRows is how many bad rows it takes for Read to stop.
const maxBadRows = 100

// BadRows is the error for a list with bad rows, and holds the first maxBadRows of them.
// Such a list has no result, because each payout depends on all the rows.
type BadRows []BadRow

// Count writes how many there are: "3 bad rows", or "100 bad rows or more" if Read stopped.
func (rows BadRows) Count(noun string) string {
	if len(rows) >= maxBadRows {
		return text.Count(len(rows), noun) + " or more"
	}
	return text.Count(len(rows), noun)
}

func (rows BadRows) Error() string {
	var out strings.Builder
	out.WriteString("the list has " + rows.Count("bad row"))
	for _, row := range rows {
		out.WriteString("\n" + row.String())
	}
	return out.String()
}

// Read parses a list with the columns wallet, side and amount in ETH, in time and
// memory linear in its size. If rows are at fault, the error is BadRows.
func Read(data []byte) (*List, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	content, notes, err := decode(data)
	if err != nil {
		return nil, err
	}
	if strings.Count(content, "\n") > maxLines {
		return nil, ErrTooLarge
	}
	columns, rows, err := findColumns(content)
	if err != nil && strings.Contains(content, "\x00") {
		return nil, errNotText
	}
	if err != nil {
		return nil, err
	}

	r := reader{List: List{Notes: notes}, columns: columns, survey: surveyRows(&columns, rows), places: map[string]int{}, addresses: map[string]string{}}
	if bad := r.addAll(rows); len(bad) > 0 {
		return nil, bad
	}
	if r.Pledges == 0 {
		return nil, errors.New("the list has a header and no pledges")
	}
	if r.survey.notation.Mark == amount.Comma {
		r.Notes = append(r.Notes, "Commas in the amounts were read as decimal marks.")
	}
	r.Notes = append(r.Notes, r.totals.notes()...)
	return new(r.List), nil
}
