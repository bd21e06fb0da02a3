package pledge

import (
	"errors"
	"slices"
	"strings"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

var (
	unitHeadings = []string{"unit", "units", "amountunit", "denomination", "currency", "ccy"}
	// A column with one of these headings may as well name the ticker that is at stake.
	tokenHeadings = []string{"token", "asset", "coin", "symbol"}

	ether      = []string{"eth", "ether", "ξ"}
	subunits   = []string{"gwei", "wei"}
	currencies = []string{"usd", "usdc", "usdt", "usdg", "dai", "eur", "gbp", "btc", "dollars", "euros", "$", "€", "£", "finney", "szabo", "meth"}
)

func isOtherUnit(word string) bool {
	return slices.Contains(subunits, word) || slices.Contains(currencies, word)
}

func (c *columns) saysETH() bool { return strings.Contains(c.headings[c.at[amountColumn]], "eth") }

// findUnit finds the unit column. Beside "Amount (ETH)" a plain "Amount" is in something else, and so is its unit.
func (c *columns) findUnit() {
	chosen := c.headings[c.at[amountColumn]]
	c.rivals[amountColumn] = slices.DeleteFunc(c.rivals[amountColumn], func(at int) bool {
		original := c.headings[at] != "eth" && strings.Contains(chosen, c.headings[at])
		c.converted = c.converted || original
		return original
	})
	c.unit = noColumn
	for _, names := range [][]string{unitHeadings, tokenHeadings} {
		if c.unit == noColumn && !c.converted {
			c.unit = slices.IndexFunc(c.headings, func(heading string) bool { return slices.Contains(names, heading) })
		}
	}
}

// unitOfTitle returns the unit, other than ETH, of a title such as "Pledges in gwei" or "Pledges (USD)".
func unitOfTitle(title string) string {
	words := strings.FieldsFunc(strings.ReplaceAll(strings.ToLower(title), "(", " in "), func(r rune) bool { return strings.ContainsRune(separators+` ".:)`, r) })
	for i := 1; i < len(words); i++ {
		if words[i-1] == "in" && isOtherUnit(words[i]) {
			return words[i]
		}
	}
	return ""
}

// unitOf returns the unit that a row gives apart from its amount: "eth", "gwei", "wei" or "" for none.
func (c *columns) unitOf(cells []string) (string, error) {
	cell := cellAt(cells, c.unit)
	switch word := heading(cell); {
	case slices.Contains(ether, word):
		return "eth", nil
	case slices.Contains(subunits, word):
		return word, nil
	case slices.Contains(currencies, word), cell != "" && slices.Contains(unitHeadings, c.headings[c.unit]):
		return "", errors.New("the unit is " + quote(cell) + ", and stakes are in ETH: give the amount in ETH, gwei or wei")
	case c.converted:
		return "", nil
	}
	// Under another heading, "Wei" may be a unit or a person.
	for _, at := range [...]int{c.at[amountColumn] - 1, c.at[amountColumn] + 1} {
		if cell := cellAt(cells, at); !slices.Contains(c.at[:], at) && len(cell) < 10 && isOtherUnit(heading(cell)) {
			return "", errors.New(quote(cell) + ` stands beside the amount: head that column "unit" if it is one, or else move it`)
		}
	}
	return "", nil
}

// amountOf reads a row's amount in its unit.
func (r *reader) amountOf(cells []string) (wei uint256.Int, err error) {
	unit, err := r.columns.unitOf(cells)
	if err != nil {
		return wei, err
	}
	cell := r.columns.cell(cells, amountColumn)
	switch own := ownUnit(cell); {
	case own != "" && unit != "" && own != unit:
		return wei, errors.New("the amount " + quote(cell) + " and its unit " + quote(cellAt(cells, r.columns.unit)) + " disagree")
	case own != "":
	case slices.Contains(subunits, unit) && r.columns.saysETH():
		return wei, errors.New("the unit is " + unit + ", but the amount's heading says ETH")
	case slices.Contains(subunits, unit):
		cell += " " + unit
	case unit == "" && r.survey.subunits:
		return wei, errors.New("the unit is missing, and other rows are not in ETH")
	}
	if wei, err = r.survey.notation.ParseETH(cell); err != nil {
		return wei, errors.New("the amount " + err.Error())
	}
	return wei, r.checkRivals(cells, wei)
}

// ownUnit returns the unit that is written in an amount's cell, as unitOf names it.
func ownUnit(cell string) string {
	if strings.Trim(cell, digits+".,") == "" {
		return ""
	}
	word := heading(cell)
	if slices.ContainsFunc(ether, func(name string) bool { return strings.Contains(word, name) }) {
		return "eth"
	}
	for _, name := range subunits {
		if strings.Contains(word, name) {
			return name
		}
	}
	return ""
}

// checkRivals refuses a row that has another amount under a heading that could as well be the stake's.
func (r *reader) checkRivals(cells []string, wei uint256.Int) error {
	c := &r.columns
	for _, at := range c.rivals[amountColumn] {
		if other, err := amount.ParseETH(cellAt(cells, at)); err == nil && other != wei {
			return errors.New("the amounts under " + quote(c.header[c.at[amountColumn]]) + " and " + quote(c.header[at]) +
				" differ: rename the column that is not the stake")
		}
	}
	return nil
}
