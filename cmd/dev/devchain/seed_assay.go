package devchain

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/recorded"
	"throne/wasm/assay/catalog"
)

const demoStockCount = 200

// Holders of the demo's Stock Tokens, beside Alice.
var (
	BurnAddress  = common.HexToAddress("0x000000000000000000000000000000000000dEaD") // holds 10 CRWD
	PlainVault   = common.HexToAddress("0x000000000000000000000000000000000a55a901") // never asks for the multiplier
	GuardedVault = common.HexToAddress("0x000000000000000000000000000000000a55a902") // asks the guard
)

// RecordedStocks returns the bundled tokens of Robinhood Chain with their recorded multipliers, supplies, prices
// and feed ages. A feed without a recorded price says $100.
func RecordedStocks() (stocks []Stock) {
	readings := map[string]recorded.Reading{}
	for _, r := range recorded.Readings() {
		readings[r.Symbol] = r
	}
	for _, token := range catalog.Bundled(catalog.RobinhoodChainID) {
		stock := Stock{Symbol: token.Symbol}
		if token.Feed != (common.Address{}) {
			stock.Price8, stock.FeedAge = big.NewInt(100e8), Hour
		}
		if r, ok := readings[token.Symbol]; ok {
			stock.Multiplier, stock.Supply = r.Multiplier.ToBig(), r.TotalSupply.ToBig()
			if !r.Answer.IsZero() {
				stock.Price8, stock.FeedAge = r.Answer.ToBig(), r.Time-r.UpdatedAt
			}
		}
		stocks = append(stocks, stock)
	}
	return stocks
}

// demoStocks gives every mishap to an invented ticker, so that none is pinned on a real one.
func demoStocks() []Stock {
	stocks := append(RecordedStocks(),
		Stock{Symbol: "SPLIT", Price8: big.NewInt(840e8), FeedAge: Hour},
		Stock{Symbol: "PAUSED", Price8: big.NewInt(52e8), FeedAge: Hour},
		Stock{Symbol: "LATE", Price8: big.NewInt(31e8), FeedAge: 30 * Hour},
		Stock{Symbol: "REVERSE", Multiplier: Ether("0.1"), Unlisted: true},
	)
	for n := 1; len(stocks) < demoStockCount; n++ {
		stocks = append(stocks, Stock{Symbol: fmt.Sprintf("DEMO%03d", n), Unlisted: true})
	}
	return stocks
}

func seedAssay(ctx context.Context, c *Chain, history *timeline) error {
	issuer, err := c.DeployStocks(ctx)
	if err != nil {
		return err
	}
	if err := issuer.Issue(ctx, demoStocks()...); err != nil {
		return err
	}
	guard, errGuard := c.Deploy(ctx, Operator, "AssayGuard")
	crwd, errToken := issuer.Token(ctx, "CRWD")
	_, errPlain := c.Install(ctx, PlainVault, "StandInPlainVault", crwd.Address)
	_, errGuarded := c.Install(ctx, GuardedVault, "StandInGuardedVault", crwd.Address, guard.Address)
	if err := errors.Join(errGuard, errToken, errPlain, errGuarded); err != nil {
		return err
	}
	c.Deployment.Assay.Guard = guard.Address

	for _, gift := range []struct {
		to             common.Address
		symbol, tokens string
	}{
		{BurnAddress, "CRWD", "10"}, {BurnAddress, "NVDA", "0.497226009176632457"},
		{Alice, "CRWD", "2.5"}, {Alice, "SPY", "12"}, {Alice, "SPLIT", "3"}, {Alice, "PAUSED", "40"}, {Alice, "LATE", "25"}, {Alice, "REVERSE", "300"},
		{PlainVault, "CRWD", "3"}, {PlainVault, "NVDA", "50"}, {GuardedVault, "CRWD", "1"},
	} {
		if err := issuer.Send(ctx, gift.symbol, "transfer", gift.to, Ether(gift.tokens)); err != nil {
			return err
		}
	}
	// Real notice is ten minutes. This one must outlast the demo's time skips.
	splitAt := new(big.Int).SetUint64(history.present + 120*Day)
	return errors.Join(
		issuer.Send(ctx, "SPLIT", "updateMultiplier", Ether("10"), splitAt),
		issuer.Send(ctx, "PAUSED", "setPauses", true, false),
	)
}
