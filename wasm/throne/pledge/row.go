package pledge

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/settle"
)

// MaxName is the most characters that a wallet's name may have.
const MaxName = 100

// reader adds rows to a list.
type reader struct {
	List
	columns columns
	mark    amount.Mark
	places  map[string]int // a wallet's lower-case name -> its place in Wallets

	warnedOfSplit bool
}

func (r *reader) add(row *records) error {
	if row.err != nil {
		return row.err
	}
	if r.columns.isLayout(row.cells) {
		return nil
	}
	if r.isTotal(row.cells) {
		return r.checkTotal(row)
	}
	if err := r.columns.checkShape(row.cells, row.separator); err != nil {
		return err
	}
	if err := r.columns.checkQuotes(row); err != nil {
		return err
	}
	if number, could := r.columns.mayBeSplit(row); could && !r.warnedOfSplit {
		r.warnedOfSplit = true
		r.Notes = append(r.Notes, "From line "+strconv.Itoa(row.line)+", the likes of "+number+" were read as two cells. If that is one amount, write it with a point.")
	}
	name, err := walletName(r.columns.cell(row.cells, walletColumn))
	if err != nil {
		return err
	}
	side, err := settle.ParseSide(r.columns.cell(row.cells, sideColumn))
	if err != nil {
		return err
	}
	wei, err := r.mark.ParseETH(r.columns.cell(row.cells, amountColumn))
	if err != nil {
		return errors.New("the amount " + err.Error())
	}
	if wei.IsZero() {
		return errors.New("the amount is zero, and a stake must be more")
	}
	totals, err := r.Totals.Add(side, wei)
	if err != nil {
		return err
	}
	r.Totals = totals
	r.Pledges++
	wallet := r.wallet(name)
	wallet.Stakes, err = wallet.Stakes.Add(side, wei)
	return err
}

func (r *reader) isTotal(cells []string) bool {
	return r.columns.cell(cells, sideColumn) == "" && slices.ContainsFunc(cells, func(cell string) bool {
		label := heading(cell)
		return label == "total" || label == "grandtotal" || label == "sum"
	})
}

// checkTotal accepts a spreadsheet's total row only if it is the sum of the rows above.
func (r *reader) checkTotal(row *records) error {
	sum := r.Totals.Total()
	if stated, err := r.mark.ParseETH(r.columns.cell(row.cells, amountColumn)); err != nil || stated != sum {
		return errors.New("this total is not the sum of the good rows above it, " + amount.ExactETH(sum))
	}
	return nil
}

func (r *reader) wallet(name string) *Wallet {
	key := strings.ToLower(name)
	place, seen := r.places[key]
	if !seen {
		place = len(r.Wallets)
		r.places[key] = place
		r.Wallets = append(r.Wallets, Wallet{Name: name})
	}
	return &r.Wallets[place]
}

// walletName returns the one spelling of the address or name in cell.
func walletName(cell string) (string, error) {
	if amount.MeansAddress(cell) {
		address, err := amount.ParseAddress(cell)
		return address.Hex(), err
	}
	name := strings.Join(strings.Fields(cell), " ")
	switch {
	case strings.ContainsFunc(cell, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }):
		return "", errors.New("the wallet has a line break or a control character in it")
	case utf8.RuneCountInString(name) > MaxName:
		return "", errors.New("the wallet's name is longer than " + text.Count(MaxName, "character"))
	case strings.Contains(name, "E+") && strings.Trim(name, digits+".,E+") == "":
		return "", errors.New("a spreadsheet turned the wallet into the number " + name + ": format that column as text")
	}
	return name, nil
}
