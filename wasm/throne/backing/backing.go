// Package backing checks that the hook holds every fee that it owes.
//
// What is owed comes from the hook's books, ticker by ticker. What is held comes from Uniswap's
// PoolManager, where the hook keeps fees as ERC-6909 claims.
package backing

import (
	"bytes"
	"context"
	"errors"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc6909"
	"throne/wasm/deployment"
	"throne/wasm/throne/bind/hook"
	"throne/wasm/throne/bind/registry"
)

// MaxTickers is the most tickers that Read adds up. It refuses a larger registry, as part of a sum proves nothing.
const MaxTickers = 5000

// Position is the hook's standing in one currency.
type Position struct {
	Symbol     string
	Owed, Held uint256.Int
}

// Backed reports whether every claim can be paid. Anyone can give the hook more, so a surplus is no fault.
func (p *Position) Backed() bool { return !p.Held.Lt(&p.Owed) }

// Report is the hook's standing at one block.
type Report struct {
	Block  uint64
	ETH    Position   // over all tickers
	Tokens []Position // one for each ticker
}

// Read adds up the books, in three requests for up to 250 tickers.
func Read(ctx context.Context, r chain.Reader, file *deployment.File) (*Report, error) {
	tickers, books, manager := registry.At(file.Registry), hook.At(file.Hook), erc6909.At(file.PoolManager)
	var eth common.Address
	var first uint256.Int
	everything := *new(uint256.Int).SetAllOne()
	held := func(currency common.Address) abi.Call[uint256.Int] {
		return manager.BalanceOf(file.Hook, *new(uint256.Int).SetBytes(currency[:]))
	}

	report := &Report{ETH: Position{Symbol: "ETH"}}
	var symbols [][16]byte
	var b chain.Batch
	chain.Into(&b, &symbols, tickers.Symbols(first, amount.New(MaxTickers+1)))
	chain.Into(&b, &report.ETH.Held, held(eth))
	head, err := r.Read(ctx, &b)
	if err != nil {
		return nil, err
	}
	if len(symbols) > MaxTickers {
		return nil, errors.New("there are more than " + strconv.Itoa(MaxTickers) + " tickers, too many to add up here")
	}

	report.Block, report.Tokens = head.Number, make([]Position, len(symbols))
	rows := make([]struct {
		ticker  common.Hash
		token   common.Address
		owedETH uint256.Int
	}, len(symbols))
	b = chain.Batch{Block: head.Number}
	for i := range rows {
		symbol := bytes.TrimRight(symbols[i][:], "\x00")
		report.Tokens[i].Symbol, rows[i].ticker = string(symbol), abi.Keccak(symbol)
		chain.Into(&b, &rows[i].token, tickers.Token(rows[i].ticker))
		chain.Into(&b, &rows[i].owedETH, books.CrownUnclaimed(rows[i].ticker, eth, first, everything))
	}
	if _, err := r.Read(ctx, &b); err != nil {
		return nil, err
	}

	b = chain.Batch{Block: head.Number}
	for i := range rows {
		if report.ETH.Owed, err = amount.Add(report.ETH.Owed, rows[i].owedETH); err != nil {
			return nil, err
		}
		chain.Into(&b, &report.Tokens[i].Owed, books.CrownUnclaimed(rows[i].ticker, rows[i].token, first, everything))
		chain.Into(&b, &report.Tokens[i].Held, held(rows[i].token))
	}
	if _, err := r.Read(ctx, &b); err != nil {
		return nil, err
	}
	return report, nil
}
