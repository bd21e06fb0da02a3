package pledge

import (
	"cmp"
	"errors"
	"slices"

	"throne/wasm/throne/settle"
)

// reader adds rows to a list.
type reader struct {
	List
	columns columns
	survey  survey
	totals  totals

	// Both go by walletKey.
	places    map[string]int    // in Wallets
	addresses map[string]string // that another column gives for a name

	notedSplit bool
}

func (r *reader) addAll(rows records) (bad BadRows) {
	for rows.next() {
		if err := r.add(&rows); err != nil {
			if bad = append(bad, BadRow{rows.line, err.Error()}); len(bad) == maxBadRows {
				return bad
			}
		}
	}
	bad = append(bad, r.totals.mismatches(r.Totals)...)
	slices.SortFunc(bad, func(a, b BadRow) int { return a.Line - b.Line })
	return bad[:min(len(bad), maxBadRows)]
}

func (r *reader) add(row *records) error {
	switch {
	case row.err != nil:
		return row.err
	case r.columns.isLayout(row.cells):
		return nil
	case !row.spansLines() && r.columns.isTotal(row.cells):
		return r.addTotal(row)
	}
	if err := cmp.Or(r.checkSplit(row), r.columns.checkShape(row)); err != nil {
		return err
	}
	name, badName := walletName(r.columns.cell(row.cells, walletColumn))
	side, badSide := settle.ParseSide(r.columns.cell(row.cells, sideColumn))
	wei, badAmount := r.amountOf(row.cells)
	if err := cmp.Or(badName, badSide, badAmount); err != nil {
		return err
	}
	if wei.IsZero() {
		return errors.New("the amount is zero, and a stake must be more")
	}
	totals, tooLarge := r.Totals.Add(side, wei)
	if err := cmp.Or(tooLarge, r.checkOneAddress(name, row.cells), r.checkNotSum(row.line, name, side, wei)); err != nil {
		return err
	}

	r.Totals = totals
	r.Pledges++
	r.totals.count(side, wei)
	wallet := r.wallet(name)
	wallet.Stakes, _ = wallet.Stakes.Add(side, wei) // it is part of a sum that fitted
	return nil
}

func (r *reader) wallet(name string) *Wallet {
	key := walletKey(name)
	place, seen := r.places[key]
	if !seen {
		place = len(r.Wallets)
		r.places[key] = place
		r.Wallets = append(r.Wallets, Wallet{Name: name})
	}
	return &r.Wallets[place]
}

// stakesOf returns what the wallet in a cell has pledged so far.
func (r *reader) stakesOf(cell string) settle.Stakes {
	name, err := walletName(cell)
	if place, seen := r.places[walletKey(name)]; seen && err == nil {
		return r.Wallets[place].Stakes
	}
	return settle.Stakes{}
}
