package devchain

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// seedVault launches a vault and gives it twelve weeks of trades, tenders and asks. It ends with a
// fee pending and an ask allowed, so that a visitor can try both. Every account gets IMD to buy with.
func seedVault(ctx context.Context, c *Chain, history *timeline) error {
	imd, err := c.Deploy(ctx, Operator, "IMDStandIn", Operator)
	if err != nil {
		return err
	}
	v, err := c.LaunchVault(ctx, imd.Address)
	if err != nil {
		return err
	}
	for _, account := range Accounts {
		if err := v.Mint(ctx, account, Ether("5000")); err != nil {
			return err
		}
	}

	ask := func(ctx context.Context, from common.Address, _ *big.Int) error {
		_, err := v.Hook.Send(ctx, from, "ask")
		return err
	}
	for _, step := range []struct {
		daysAgo uint64
		who     common.Address
		does    func(context.Context, common.Address, *big.Int) error
		amount  string
	}{
		{84, Alice, v.Buy, "400"},
		{80, Bob, v.Buy, "650"},
		{73, Trader, v.Buy, "900"},
		{70, Carol, ask, "0"},
		{66, Trader, v.Sell, "90000000"},
		{58, Carol, v.Buy, "500"},
		{51, Heir, v.Tender, "25000000"},
		{47, Deployer, v.Buy, "750"},
		{40, Alice, v.Sell, "60000000"},
		{35, Dave, ask, "0"},
		{31, Trader, v.Buy, "1200"},
		{24, Bob, v.Sell, "45000000"},
		{18, Heir, v.Tender, "40000000"},
		{12, Erin, v.Buy, "600"},
		{9, Carol, ask, "0"},
		{4, Trader, v.Sell, "20000000"},
		{1, Dave, v.BuyDeferring, "250"},
	} {
		history.ago(step.daysAgo*Day, func() error { return step.does(ctx, step.who, Ether(step.amount)) })
	}
	return nil
}
