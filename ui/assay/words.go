package assay

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/assay/rules"
	"throne/wasm/assay/sweep"
	"throne/wasm/text"
)

const pageSize = 8

// row is a label with its value, and badge a word with its tone.
type (
	row   struct{ label, text string }
	badge struct{ text, tone string }
)

func dollars(usd8 *amount.JSON) string {
	if usd8 == nil {
		return "unknown"
	}
	return rules.Dollars(uint256.Int(*usd8))
}

// worth never lets a position without a price pass for $0.
func worth(priced string, positions, unpriced int) string {
	switch {
	case positions == unpriced:
		return ""
	case unpriced == 0:
		return "Worth " + priced + "."
	}
	return "Worth " + priced + ", plus " + text.Count(unpriced, "position") + " without a sound price."
}

// omissions writes what a check left out, and why its list of tokens may be short.
func omissions(lead string, left []sweep.Omission, catalogGap string) []string {
	lines := sweep.ByReason(left)
	for i, line := range lines {
		lines[i] = lead + line + "."
	}
	if catalogGap != "" {
		lines = append(lines, "Tokens may be missing: "+catalogGap+".")
	}
	return lines
}
