// Package outcome draws a settlement preview. The stake form and the calculator
// mount the same components, so a stake reads the same in both.
package outcome

import (
	"strconv"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// span is the length of a picture's axis, in hundredths of a percent.
const span = amount.BasisPoints

// sliver is the least width of something that is not zero.
const sliver = 80

// width is part's length on an axis that holds whole, and never too thin to see.
func width(part, whole uint256.Int) uint64 {
	if part.IsZero() {
		return 0
	}
	return max(amount.Scale(part, whole, span), sliver)
}

// anchor keeps a label at position inside its picture.
func anchor(position uint64) string {
	switch {
	case position < span/4:
		return "start"
	case position > span*3/4:
		return "end"
	}
	return "middle"
}

func coordinates(x, y uint64) string {
	return strconv.FormatUint(x, 10) + " " + strconv.FormatUint(y, 10)
}
