package mcpserver

import (
	"cmp"
	"context"
	"fmt"

	"throne/wasm/throne/trades"
)

// tradesBudget is the most requests for logs that one call makes, since its caller will not wait long.
const tradesBudget = 10

func (s *Server) tradesTool() tool {
	return newTool(about{
		name: "throne_trades",
		description: "A ticker's latest trades, newest first: what each trader paid and received after the fee, in wei and the token's " +
			"base units. Unless complete is true, there may be older ones.",
		disclaimer: "History, not a forecast. " + throneNotice, perMinute: 10,
	}, s.trades)
}

type tradesInput struct {
	Ticker string `json:"ticker" jsonschema:"a ticker's symbol, such as THRONE"`
	Limit  *int   `json:"limit,omitempty" jsonschema:"the most trades to list: 25 unless set, and at most 100"`
}

func (s *Server) trades(ctx context.Context, in tradesInput) (*trades.Report, error) {
	limit := *cmp.Or(in.Limit, new(defaultPage))
	if limit < 1 || limit > maxPage {
		return nil, fmt.Errorf("limit must be from 1 to %d", maxPage)
	}
	return trades.Read(ctx, s.client, s.file, in.Ticker, limit, tradesBudget)
}
