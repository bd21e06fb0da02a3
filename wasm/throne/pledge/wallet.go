package pledge

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"throne/wasm/amount"
	"throne/wasm/text"
)

const (
	// MaxName is the most characters that a wallet's name may have.
	MaxName      = 100
	maxNameBytes = 10 * MaxName // room for padding too
)

// placeholders stand where a wallet is not known, so two rows that share one need not share a wallet.
var placeholders = strings.Fields("n/a n.a. tbd tba tbc unknown pending none null nil nan undefined true false ditto same")

// walletName returns the one spelling of the address or name in cell.
func walletName(cell string) (string, error) {
	if amount.MeansAddress(cell) {
		address, err := amount.ParseAddress(cell)
		return address.Hex(), err
	}
	name := strings.Join(strings.Fields(cell[:min(len(cell), maxNameBytes)]), " ")
	lower := strings.ToLower(name)
	switch {
	case strings.ContainsFunc(cell, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }):
		return "", errors.New("the wallet has a line break or a control character in it")
	case len(cell) > maxNameBytes || utf8.RuneCountInString(name) > MaxName:
		return "", errors.New("the wallet's name is longer than " + text.Count(MaxName, "character"))
	case strings.Contains(lower, "e+") && isInteger(name[:1]) && strings.Trim(lower, digits+".,e+") == "":
		return "", errors.New("a spreadsheet turned the wallet into the number " + name + ": format that column as text")
	case slices.Contains(placeholders, strings.TrimSuffix(lower, " as above")), strings.TrimFunc(name, isMark) == "":
		return "", errors.New("the wallet is " + quote(name) + ", which names no one: give its address, or a name of its own")
	}
	return name, nil
}

// isMark is true of dashes, question marks and ditto marks, and not of emoji.
func isMark(r rune) bool { return unicode.IsPunct(r) || r == ' ' || r == '^' || r == '↑' }

// walletKey is the same for spellings that a reader would take for one name.
func walletKey(name string) string { return strings.ToLower(text.Fold(name)) }

// checkOneAddress refuses a name that another column gives two addresses for, as when "wallet" holds "Ledger".
func (r *reader) checkOneAddress(name string, cells []string) error {
	for _, at := range r.columns.rivals[walletColumn] {
		if !amount.MeansAddress(cellAt(cells, at)) || amount.MeansAddress(name) {
			continue
		}
		address, err := walletName(cells[at])
		if err != nil {
			return err
		}
		if earlier, seen := r.addresses[walletKey(name)]; seen && earlier != address {
			return errors.New(quote(name) + " has another address in an earlier row: head the addresses \"wallet\", and the names \"name\"")
		}
		r.addresses[walletKey(name)] = address
		break
	}
	return nil
}
