package reading

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/throne/census"
	"throne/wasm/throne/portfolio"
)

// Balance is what a wallet has of a ticker's token.
type Balance struct {
	Money
	// WorthETH is at the pool's price, which a sale would lower. It is null without a price.
	WorthETH *amount.JSON `json:"worthEth"`
	// Launched is false for an unvetted token, which can claim any balance and price.
	Launched bool `json:"launched"`
}

func (s Source) addTokens(ctx context.Context, p *Portfolio, wallet common.Address) error {
	var all census.Census
	if _, _, err := all.Read(ctx, s.Chain, s.Deployment, s.censusProgress); err != nil {
		return err
	}
	found, err := portfolio.SearchTokens(ctx, s.Chain, s.Deployment, &all, wallet)
	if err != nil {
		return err
	}
	batch := chain.Batch{Block: p.Block}
	valued := found.Ask(&batch, s.Deployment, wallet, nil)
	if _, err := s.Chain.Read(ctx, &batch); err != nil {
		return err
	}
	if found, err = valued(); err != nil {
		return err
	}
	for i := range found.Balances {
		b := &found.Balances[i]
		balance := Balance{Money: Money{currencyOf(b.Asset), amount.JSON(b.Amount)}, Launched: b.Launched}
		if b.Priced {
			balance.WorthETH = new(amount.JSON(b.Worth))
		}
		p.Tokens = append(p.Tokens, balance)
	}
	if unlisted := found.Silent + found.Surplus; unlisted > 0 {
		p.Warnings = append(p.Warnings, "Left out: "+text.Count(unlisted, "token")+" that gave no balance, or came after the most that are listed.")
	}
	return nil
}

func (b *Balance) worth() string {
	switch {
	case b.WorthETH == nil:
		return "no price"
	case !b.Launched:
		return ether.short(*b.WorthETH) + ", by an unvetted token's own word"
	}
	return ether.short(*b.WorthETH)
}
