package pledge

import (
	"slices"
	"strings"
	"unicode"

	"throne/wasm/text"
	"throne/wasm/throne/settle"
)

// A label is what a name says about its row.
type label int

const (
	noLabel       label = iota
	doubtfulLabel       // "Everyone", "Total Recall", "Holder": a wallet, unless its amount is a sum
	sumLabel            // "Total", "Subtotal challenger", "Ada Total": never a wallet
)

var (
	sumWords = strings.Fields(`total totals subtotal subtotals grandtotal totale totaal totaux totalt
		summe gesamt gesamtsumme gesamtergebnis zwischensumme suma somme soma somma razem toplam
		итого всего 合计 合計 总计 總計 総計 小计 小計 합계 소계 총계 المجموع σ`)
	// fillers say which rows are summed, and so name no one.
	fillers = strings.Fields(`sum grand sub running side sides of for on the so far to date general général
		eth amount stake stakes staked pledge pledges pledged all both combined together overall everyone pool pot`)
	statistics = strings.Fields("average avg mean median count")
)

func labelOf(name string) label {
	if strings.HasPrefix(name, "0x") && !strings.Contains(name, " ") {
		return noLabel // most rows, so worth a short cut
	}
	words := labelWords(name)
	if len(words) == 0 {
		return noLabel
	}
	first, last := words[0], words[len(words)-1]
	namesNoOne := !slices.ContainsFunc(words, func(word string) bool { return !isFiller(word) })
	switch {
	case isSumWord(last), isSumWord(first) && (isFiller(words[1]) || isInteger(words[1])),
		namesNoOne && slices.Contains(words, "sum"), len(words) == 1 && slices.Contains(statistics, first):
		return sumLabel
	case namesNoOne, slices.ContainsFunc(words, isSumWord), first == "sum", last == "sum":
		return doubtfulLabel
	}
	return noLabel
}

// labelWords returns nothing for what is too long to be a name.
func labelWords(name string) []string {
	if len(name) > maxNameBytes {
		return nil
	}
	return strings.FieldsFunc(strings.ToLower(text.Fold(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func isSumWord(word string) bool { return slices.Contains(sumWords, word) }

func isFiller(word string) bool {
	_, err := settle.ParseSide(word)
	return err == nil || isSumWord(word) || slices.Contains(fillers, word)
}

// sideIn returns the side that a label such as "Challenger total" names.
func sideIn(label string) (side settle.Side, found bool) {
	for _, word := range labelWords(label) {
		if side, err := settle.ParseSide(word); err == nil {
			return side, true
		}
	}
	return side, false
}

func namesSide(label string) bool {
	_, found := sideIn(label)
	return found
}
