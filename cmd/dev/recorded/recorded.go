// Package recorded holds real Stock Token readings, for the demo chain and for tests. None of it ships.
//
// The readings and the results beside them are those of ASSAY (github.com/OoJae/assay, data/findings.json at
// 287c8ee): its sweep of 22 September 2026, every token whose multiplier was not 1. They were not read again.
package recorded

import (
	_ "embed"
	"strings"

	"github.com/holiman/uint256"
)

//go:embed readings.csv
var table string

// Reading is one token at one moment. The price fields are zero or empty where none was recorded.
type Reading struct {
	Symbol                  string
	Time                    uint64
	Multiplier, TotalSupply uint256.Int
	Answer                  uint256.Int // the feed's price of a token, with 8 decimals
	UpdatedAt               uint64
	ShareMidUSD             string // the off-chain price of a share

	// What ASSAY reported.
	ShareCountPercent, ShareCountSeverity string
	ResidualPercent, CrossSurfaceSeverity string
}

// Readings returns all 34, by symbol.
func Readings() (readings []Reading) {
	for _, line := range strings.Fields(table)[1:] {
		cell := strings.Split(line, ",")
		number := func(i int) *uint256.Int { return uint256.MustFromDecimal("0" + cell[i]) }
		readings = append(readings, Reading{
			Symbol: cell[0], Time: number(1).Uint64(), Multiplier: *number(2), TotalSupply: *number(3),
			Answer: *number(4), UpdatedAt: number(5).Uint64(), ShareMidUSD: cell[6],
			ShareCountPercent: cell[7], ShareCountSeverity: cell[8], ResidualPercent: cell[9], CrossSurfaceSeverity: cell[10],
		})
	}
	return readings
}
