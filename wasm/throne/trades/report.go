package trades

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
)

// Report is a ticker's latest trades, for programs. Amounts are decimal strings of base units, and times Unix seconds.
type Report struct {
	Version  int    `json:"version"`
	ChainID  uint64 `json:"chainId"`
	Block    uint64 `json:"block"`
	Time     uint64 `json:"time"`
	Symbol   string `json:"symbol"`
	Decimals uint8  `json:"decimals"`
	// Trades is newest first, and leaves none out.
	Trades []Row `json:"trades"`
	// Complete means that the pool has no older trade.
	Complete bool `json:"complete"`
}

// Row is a Trade in a Report.
type Row struct {
	Time   uint64      `json:"time"`
	Side   string      `json:"side"` // buy or sell
	ETH    amount.JSON `json:"eth"`
	Token  amount.JSON `json:"token"`
	TxHash string      `json:"txHash"`
	Block  uint64      `json:"block"`
}

// Bounds on a report's length.
const (
	DefaultLimit = 100
	MaxLimit     = 10_000
)

// Read lists up to limit trades of a ticker, as someone typed it. It lists fewer if budget requests for logs do not find so many.
func Read(ctx context.Context, client *chain.Client, file *deployment.File, typed string, limit, budget int) (*Report, error) {
	if limit < 1 || limit > MaxLimit {
		return nil, fmt.Errorf("the limit must be from 1 to %d trades", MaxLimit)
	}
	symbol, err := throne.ParseSymbol(typed)
	if err != nil {
		return nil, err
	}
	t, err := throne.ReadTicker(ctx, client, file, symbol, common.Address{})
	if err == nil {
		err = t.MustExist(symbol)
	}
	if err != nil {
		return nil, err
	}
	s := New(t)
	if s.Whole = !t.Pool.Exists; t.Pool.Exists {
		// One trade more tells whether the list is complete.
		if err := s.Extend(ctx, &Reading{Client: client, File: file, Ticker: t, Period: noPeriod, Listed: limit + 1, Budget: budget}); err != nil {
			return nil, err
		}
		if s.Through == 0 {
			return nil, fmt.Errorf("the RPC served no logs in %d requests: try again, or use another RPC", budget)
		}
	}

	report := &Report{
		Version: 1, ChainID: t.Head.ChainID, Block: t.Head.Number, Time: t.Head.Time, Symbol: t.Info.Symbol, Decimals: t.Asset().Decimals,
		Trades: []Row{}, Complete: s.Whole && len(s.Latest) <= limit,
	}
	for _, trade := range s.Latest[:min(limit, len(s.Latest))] {
		row := Row{trade.Time, "sell", amount.JSON(trade.ETH), amount.JSON(trade.Token), trade.TxHash.Hex(), trade.Block}
		if trade.Buy {
			row.Side = "buy"
		}
		report.Trades = append(report.Trades, row)
	}
	return report, nil
}
