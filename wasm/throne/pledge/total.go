package pledge

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/settle"
)

// A total is a row that sums others. It is checked against them, and never counted.
type total struct {
	line   int
	stated uint256.Int
	side   settle.Side
	ofSide bool          // or else of both
	above  settle.Stakes // the pledges before it
}

// of returns the part of some stakes that the total is about.
func (t *total) of(stakes settle.Stakes) uint256.Int {
	if t.ofSide {
		return stakes.On(t.side)
	}
	return stakes.Total()
}

func (t *total) mismatch() BadRow {
	rows := "good rows"
	if t.ofSide {
		rows = "good " + t.side.String() + " rows"
	}
	return BadRow{t.line, "this total is not the sum of the " + rows + " above it, " + amount.ExactETH(t.of(t.above)) +
		": mend or delete it, or if it is a wallet give it another name"}
}

// totals follows the sums of a list as it is read.
type totals struct {
	lines     []int         // of the rows that were taken for totals
	section   settle.Stakes // the pledges since the last of them
	closed    bool          // no pledge has come since it
	unmatched []total       // these may yet be sums of the whole list

	pledges [2]int // on each side
	// suspects holds the line of each side's latest row, if that is a named one and equals all before it.
	suspects [2]int
}

// isTotal reports whether a row is meant as a total: by a label in place of its wallet or, if it has none, anywhere.
func (c *columns) isTotal(cells []string) bool {
	wallet, side := c.cell(cells, walletColumn), c.cell(cells, sideColumn)
	if wallet == "" {
		bare := side == "" && strings.ContainsAny(c.cell(cells, amountColumn), digits) && !slices.ContainsFunc(c.rivals[walletColumn], func(at int) bool { return cellAt(cells, at) != "" })
		return bare || slices.ContainsFunc(cells, func(cell string) bool { return labelOf(cell) == sumLabel })
	}
	label := labelOf(wallet)
	return label == sumLabel || label == doubtfulLabel && (side == "" || labelOf(side) == sumLabel)
}

func (r *reader) addTotal(row *records) (err error) {
	c := &r.columns
	wallet, side := c.cell(row.cells, walletColumn), c.cell(row.cells, sideColumn)
	if c.cell(row.cells, amountColumn) == "" && !strings.ContainsAny(row.text, digits) {
		return nil // the title of a block of totals
	}
	t := total{line: row.line, above: r.Totals}
	if t.stated, err = r.amountOf(row.cells); err != nil {
		return errors.New("in this total, " + err.Error())
	}
	for _, cell := range slices.Concat([]string{side, wallet}, row.cells) {
		if t.side, t.ofSide = sideIn(cell); t.ofSide {
			break
		}
	}
	if own := t.of(r.stakesOf(subjectOf(wallet))); !r.isSum(&t) && (own.IsZero() || t.stated != own) {
		r.totals.unmatched = append(r.totals.unmatched, t)
	}
	r.totals.lines, r.totals.closed = append(r.totals.lines, row.line), true
	return nil
}

// subjectOf returns the Ada of "Ada Total", which a spreadsheet's Subtotal command writes.
func subjectOf(label string) string { return label[:max(strings.LastIndexByte(label, ' '), 0)] }

// isSum reports whether t states the sum of the rows above it, or of those since the last total.
func (r *reader) isSum(t *total) bool {
	return t.stated == t.of(r.Totals) || t.stated == t.of(r.totals.section)
}

// checkNotSum refuses a pledge whose name and amount both suggest a total. Any other may equal
// the rows above by chance, so it is counted, and noted if it stays the last on its side.
func (r *reader) checkNotSum(line int, name string, side settle.Side, wei uint256.Int) error {
	isSum := r.isSum(&total{stated: wei, side: side, ofSide: true})
	if (isSum || wei == r.Totals.Total() && !namesSide(name)) && labelOf(name) == doubtfulLabel {
		return errors.New(quote(name) + " has the sum of the rows above it: delete the row if it is a total, or else give the wallet another name")
	}
	r.totals.suspects[side] = 0
	if isSum && r.totals.pledges[side] > 1 && !amount.MeansAddress(name) {
		r.totals.suspects[side] = line
	}
	return nil
}

func (t *totals) count(side settle.Side, wei uint256.Int) {
	if t.closed {
		t.section, t.closed = settle.Stakes{}, false
	}
	t.section, _ = t.section.Add(side, wei) // it is part of a sum that fitted
	t.pledges[side]++
}

// mismatches returns the totals that are no sum of the whole list either.
func (t *totals) mismatches(whole settle.Stakes) (bad BadRows) {
	for _, total := range t.unmatched {
		if total.stated != total.of(whole) && len(bad) < maxBadRows {
			bad = append(bad, total.mismatch())
		}
	}
	return bad
}

func (t *totals) notes() (notes []string) {
	if len(t.lines) > 0 {
		notes = append(notes, "Checked and not counted: "+text.Count(len(t.lines), "row")+" of totals, from line "+strconv.Itoa(t.lines[0])+".")
	}
	for side, line := range t.suspects {
		if line > 0 {
			notes = append(notes, "Line "+strconv.Itoa(line)+" equals the sum of the "+settle.Side(side).String()+" rows above it, and was counted as a pledge. If it is a total, delete it.")
		}
	}
	return notes
}
