// Package sweep reads every Stock Token at one block and publishes the findings that can be reproduced.
package sweep

import (
	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/market"
	"throne/wasm/chain"
)

// Version is that of a board's format and of the rules and wording that make its findings.
const Version = 1

// Board is the result of a sweep.
type Board struct {
	Version     int         `json:"version"`
	ChainID     uint64      `json:"chainId"`
	BlockNumber uint64      `json:"blockNumber,string"`
	BlockHash   common.Hash `json:"blockHash"`
	BlockTime   uint64      `json:"blockTime"`
	ObservedAt  string      `json:"observedAt"`

	MarketClosed bool          `json:"marketClosed"`
	Cohort       market.Cohort `json:"cohort"`

	AssetsScanned  int `json:"assetsScanned"`
	FeedsAvailable int `json:"feedsAvailable"`
	// CatalogGap says why tokens may be missing from the sweep.
	CatalogGap string `json:"catalogGap,omitempty"`
	Stats      Stats  `json:"stats"`

	Findings []*finding.Finding `json:"findings"` // reproduced in full, worst first
	Withheld []*finding.Finding `json:"withheld"` // each one's Verification says why
	Errors   []Omission         `json:"errors"`   // assets that were not assessed, or not in full
	// Unquoted are the assets that could have a cross-surface finding and were not compared with a quote.
	Unquoted   []Omission `json:"unquoted"`
	ChainNotes []Note     `json:"chainNotes"`
	// Integrators is present only if holder contracts were counted.
	Integrators *Integrators `json:"integrators,omitempty"`
	// Witness is present only if one was collected.
	Witness *Witness `json:"witness,omitempty"`
}

// Omission is an asset that was left out of something, and why.
type Omission struct {
	Symbol string `json:"symbol"`
	Error  string `json:"error"`
}

// ByReason writes omissions for a reader, with a line for each reason: "AAPL, MSFT (price is stale)".
func ByReason(omissions []Omission) (lines []string) {
	symbols := map[string]string{}
	for _, o := range omissions {
		if symbols[o.Error] == "" {
			lines = append(lines, o.Error)
		}
		symbols[o.Error] += ", " + o.Symbol
	}
	for i, reason := range lines {
		lines[i] = symbols[reason][2:] + " (" + reason + ")"
	}
	return lines
}

// Stats count what was read, whether or not it was published.
type Stats struct {
	DivergentMultipliers int `json:"divergentMultipliers"`
	StaleFeeds           int `json:"staleFeeds"`
	StaleUnexpected      int `json:"staleUnexpected"`
	StaleIndeterminate   int `json:"staleIndeterminate"`
	MissingFeeds         int `json:"missingFeeds"`
	PausedOracles        int `json:"pausedOracles"`
}

// Note is about something absent from the chain. No bytes can show that, so it is never a finding.
type Note struct {
	ID        string           `json:"id"`
	Severity  finding.Severity `json:"severity"`
	Title     string           `json:"title"`
	Statement string           `json:"statement"`
}

// Integrators are totals over the contracts that hold a token whose multiplier is not 1. It names none.
type Integrators struct {
	TokensScanned int            `json:"tokensScanned"`
	FromBlock     uint64         `json:"fromBlock,string"` // a holder with no transfer since then is missed
	Contracts     int            `json:"contracts"`
	ByVerdict     map[string]int `json:"byVerdict"`
	// Findings were reproduced. PricedUSD8 sums those with a fresh price; the rest are Unpriced, never $0.
	Findings   int         `json:"findings"`
	PricedUSD8 amount.JSON `json:"pricedUsd8"`
	Unpriced   int         `json:"unpriced"`
	Withheld   int         `json:"withheld"`
	// Incomplete counts the tokens whose multiplier or transfers, and the contracts whose code or holdings, were not all read.
	Incomplete int `json:"incomplete"`
}

// Header returns the block that the board was read at.
func (b *Board) Header() chain.Header {
	return chain.Header{Number: b.BlockNumber, Hash: b.BlockHash, Time: b.BlockTime}
}

// Count returns how many published findings are of a class.
func (b *Board) Count(class finding.Class) (n int) {
	for _, f := range b.Findings {
		if f.Class == class {
			n++
		}
	}
	return n
}
