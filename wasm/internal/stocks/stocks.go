// Package stocks lists the Stock Tokens of Robinhood Chain that this release knows without asking.
package stocks

import (
	_ "embed"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/deployment"
)

// robinhood has a line for each token: its symbol, its address and, if it has one, its feed. The tokens come
// from ASSAY's sweep of 22 September 2026 (github.com/OoJae/assay); the feeds and further tokens from snapshots of
// Chainlink's directory and Robinhood's registry taken on 1 September 2026 (github.com/wraithioner/assayhq).
//
//go:embed robinhood.txt
var robinhood string

// Robinhood returns the list.
func Robinhood() (tokens []deployment.StockToken) {
	for line := range strings.Lines(robinhood) {
		cells := append(strings.Fields(line), "")
		tokens = append(tokens, deployment.StockToken{
			Symbol: cells[0], Token: common.HexToAddress(cells[1]), Feed: common.HexToAddress(cells[2]),
		})
	}
	return tokens
}
