// Package reading answers `throne list`, `quote`, `portfolio` and `history`, for the CLI and for MCP alike.
//
// Each answer is its own JSON, in which amounts are decimal strings of base units and times are Unix seconds,
// and writes itself as a table whose cells end in tabs.
package reading

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/swap"
	"throne/wasm/text"
	"throne/wasm/throne"
)

// Source is a chain to ask.
type Source struct {
	Chain      *chain.Client
	Deployment *deployment.File
	// Block is the one to read at, or zero for the latest.
	Block uint64
	// Progress hears of work that takes more than one request. It may be nil.
	Progress func(done, total uint64)
}

func (s Source) progress(done, total uint64) {
	if s.Progress != nil {
		s.Progress(done, total)
	}
}

// pin returns a reader whose every read is at the block of its first.
func (s Source) pin() (*pinned, error) {
	if !s.Deployment.HasThrone() {
		return nil, throne.ErrNotDeployed
	}
	return &pinned{s.Chain, chain.Head{Number: s.Block}}, nil
}

// Ticker reads the ticker whose symbol was typed, which must exist.
func Ticker(ctx context.Context, r chain.Reader, file *deployment.File, typed string, viewer common.Address) (*throne.Ticker, error) {
	symbol, err := throne.ParseSymbol(typed)
	if err != nil {
		return nil, err
	}
	t, err := throne.ReadTicker(ctx, r, file, symbol, viewer)
	if err != nil {
		return nil, err
	}
	return t, t.MustExist(symbol)
}

type pinned struct {
	client *chain.Client
	head   chain.Head
}

func (p *pinned) Read(ctx context.Context, batch *chain.Batch) (chain.Head, error) {
	batch.Block = cmp.Or(batch.Block, p.head.Number)
	head, err := p.client.Read(ctx, batch)
	if err == nil {
		p.head = head
	}
	return head, err
}

// At is the block that an answer was read at.
type At struct {
	ChainID uint64 `json:"chainId"`
	Block   uint64 `json:"block"`
	Time    uint64 `json:"time"`
}

func at(head chain.Head) At { return At{head.ChainID, head.Number, head.Time} }

func (a At) write(w io.Writer) {
	fmt.Fprintf(w, "\nRead at block %d, %s.\n", a.Block, text.DateTime(a.Time))
}

// Currency says what a number of base units means. ETH has the zero address.
type Currency struct {
	Address  string `json:"address"`
	Symbol   string `json:"symbol"`
	Decimals uint8  `json:"decimals"`
}

func currencyOf(a swap.Asset) Currency { return Currency{a.Address.Hex(), a.Symbol, a.Decimals} }

func (c Currency) exact(units amount.JSON) string {
	return amount.Exact(uint256.Int(units), c.Decimals) + " " + c.Symbol
}

func (c Currency) short(units amount.JSON) string {
	return amount.Short(uint256.Int(units), c.Decimals) + " " + c.Symbol
}

var ether = currencyOf(swap.ETH)

func row(w io.Writer, cells ...string) { fmt.Fprintln(w, strings.Join(cells, "\t")) }

// phaseInWords is a phase and its countdown.
func phaseInWords(stage throne.Stage, until, now uint64) string {
	phase := throne.Phase{Stage: stage, Until: until}
	if countdown := phase.Countdown(now); countdown != "" {
		return phase.Label() + ". " + countdown
	}
	return phase.Label()
}
