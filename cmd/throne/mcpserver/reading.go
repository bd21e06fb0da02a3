package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"throne/cmd/throne/internal/reading"
)

// The sizes of a page, which keep a reply within what an agent can read.
const (
	defaultPage = 25
	maxPage     = 100
)

// searchesPerMinute is low, since on a busy chain a call takes dozens of requests.
const searchesPerMinute = 20

func (s *Server) readingTools() []tool {
	describe := func(name, description string) about {
		return about{name: name, description: description, disclaimer: throneNotice, perMinute: searchesPerMinute}
	}
	return []tool{
		newTool(describe("throne_list", "A page of tickers, newest first, each with its holder, fees earned, phase and live challenge."), s.list),
		newTool(describe("throne_quote", "What buying or selling a ticker's token would pay and receive now, with fees and price impact."), s.quote),
		newTool(describe("throne_portfolio", "A wallet's tokens, thrones, unclaimed fees, stakes and coalitions, and what it can claim now."), s.portfolio),
		newTool(describe("throne_history", "A page of a ticker's reigns, newest first, each with its earnings and its challenges."), s.history),
		s.tradesTool(),
	}
}

func (s *Server) source() reading.Source { return reading.Source{Chain: s.client, Deployment: s.file} }

func page(skip int, limit *int) (uint64, uint64, error) {
	switch {
	case skip < 0:
		return 0, 0, errors.New("skip must not be negative")
	case limit == nil:
		return uint64(skip), defaultPage, nil
	case *limit < 1 || *limit > maxPage:
		return 0, 0, fmt.Errorf("limit must be from 1 to %d; use skip for the next page", maxPage)
	}
	return uint64(skip), uint64(*limit), nil
}

type listInput struct {
	Search     string `json:"search,omitempty" jsonschema:"part of a symbol or a name, or a token's address"`
	Sort       string `json:"sort,omitempty" jsonschema:"newest (the default), market-cap, fees or closing"`
	Challenged bool   `json:"challenged,omitempty" jsonschema:"only tickers with a live challenge, those that close soonest first"`
	Limit      *int   `json:"limit,omitempty" jsonschema:"how many tickers to return, from 1 to 100; 25 by default"`
	Skip       int    `json:"skip,omitempty" jsonschema:"how many to leave out first"`
}

func (s *Server) list(ctx context.Context, in listInput) (*reading.List, error) {
	skip, limit, err := page(in.Skip, in.Limit)
	if err != nil {
		return nil, err
	}
	return s.source().List(ctx, reading.ListQuery{Search: in.Search, Sort: in.Sort, Challenged: in.Challenged, Skip: skip, Limit: limit})
}

type quoteInput struct {
	Ticker   string `json:"ticker" jsonschema:"a ticker's symbol, such as THRONE"`
	Side     string `json:"side" jsonschema:"buy or sell"`
	Amount   string `json:"amount" jsonschema:"what is paid, in whole units: ETH for a buy, such as 0.1, and tokens for a sale"`
	ExactOut bool   `json:"exactOut,omitempty" jsonschema:"the amount is what is received, in the other currency"`
	Slippage string `json:"slippage,omitempty" jsonschema:"how much worse the trade may turn out, in percent; 0.5 by default"`
}

func (s *Server) quote(ctx context.Context, in quoteInput) (*reading.Quote, error) {
	side := strings.ToLower(strings.TrimSpace(in.Side))
	if side != "buy" && side != "sell" {
		return nil, errors.New("side must be buy or sell")
	}
	return s.source().Quote(ctx, in.Ticker, reading.Trade{Sell: side == "sell", Amount: in.Amount, ExactOut: in.ExactOut, Slippage: in.Slippage})
}

type portfolioInput struct {
	Address string `json:"address" jsonschema:"the wallet's address"`
}

func (s *Server) portfolio(ctx context.Context, in portfolioInput) (*reading.Portfolio, error) {
	return s.source().Portfolio(ctx, in.Address)
}

type historyInput struct {
	Ticker string `json:"ticker" jsonschema:"a ticker's symbol, such as THRONE"`
	Limit  *int   `json:"limit,omitempty" jsonschema:"how many reigns to return, from 1 to 100; 25 by default"`
	Skip   int    `json:"skip,omitempty" jsonschema:"how many of the newest to leave out"`
}

func (s *Server) history(ctx context.Context, in historyInput) (*reading.History, error) {
	skip, limit, err := page(in.Skip, in.Limit)
	if err != nil {
		return nil, err
	}
	return s.source().History(ctx, in.Ticker, skip, limit)
}
