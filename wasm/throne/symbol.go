// Package throne reads tickers, their reigns and challenges, and plans the transactions that act on them.
package throne

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
	"throne/wasm/text"
)

// MaxSymbolLength is the most characters in a ticker's symbol.
const MaxSymbolLength = 16

// ParseSymbol reads a symbol as people write it, such as " $gold ", and returns it as the registry has it.
func ParseSymbol(typed string) (string, error) {
	symbol := []byte(strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(typed), "$")))
	if len(symbol) == 0 {
		return "", errors.New("enter a ticker, such as THRONE")
	}
	valid := len(symbol) <= MaxSymbolLength
	for i, c := range symbol {
		// Only ASCII, as in Solidity: Unicode would turn "ſ" into "S".
		if 'a' <= c && c <= 'z' {
			symbol[i] = c - 'a' + 'A'
		} else if (c < 'A' || c > 'Z') && (c < '0' || c > '9') {
			valid = false
		}
	}
	if !valid {
		return "", fmt.Errorf("“%s” is not a ticker: use 1 to %d letters A to Z and digits", text.Safe(typed, 24), MaxSymbolLength)
	}
	return string(symbol), nil
}

// TickerID is the registry's key for a symbol that ParseSymbol returned.
func TickerID(symbol string) common.Hash { return abi.Keccak([]byte(symbol)) }

// Route is the page of a ticker.
func Route(symbol string) string { return "#/t/" + symbol }
