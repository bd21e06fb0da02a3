package action

import (
	"context"

	"throne/cmd/throne/internal/reading"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/wallet"
)

const tradeAmount = "amount"

var (
	exactOutParam = Param{"exact-out", "", "the amount is what is received, in the other currency", Switch}
	slippageParam = Param{"slippage", "PERCENT", "how much worse than quoted the trade may turn out; 0.5 by default", Optional}
	deadlineParam = Param{"deadline", "MINUTES", "how long the trade stays valid, up to 1440; 20 by default", Optional}
)

func tradeParams(first Param, shown, usage string) []Param {
	return []Param{first, {tradeAmount, shown, usage, Positional}, exactOutParam, slippageParam, deadlineParam}
}

var tradeActions = []Action{
	{
		"buy", "Buy a ticker's token with ETH", []string{"GOLD 0.1", "GOLD 1000000 --exact-out --slippage 1"},
		tradeParams(tickerParam, "ETH_AMOUNT", "the ETH to pay, such as 0.1"), tradeTicker(false),
	},
	{
		"sell", "Sell a ticker's token for ETH, with the approvals that it needs", []string{"GOLD 2500000"},
		tradeParams(tickerParam, "TOKEN_AMOUNT", "the tokens to sell, in whole units"), tradeTicker(true),
	},
}

func tradeTicker(sell bool) func(context.Context, *Request) ([]wallet.Intent, error) {
	return func(ctx context.Context, r *Request) ([]wallet.Intent, error) {
		t, err := r.ticker(ctx)
		if err != nil {
			return nil, err
		}
		market, err := reading.Market(t)
		if err != nil {
			return nil, err
		}
		if market.Unvetted {
			r.warnings = append(r.warnings, throne.Unvetted)
		}
		return r.trade(&market, sell)
	}
}

func (r *Request) trade(market *swap.Market, sell bool) ([]wallet.Intent, error) {
	request, err := reading.Trade{
		Sell: sell, Amount: r.text(Param{Name: tradeAmount}), ExactOut: r.given(exactOutParam), Slippage: r.text(slippageParam), Deadline: r.text(deadlineParam),
	}.Request(market)
	if err != nil {
		return nil, err
	}
	return one((&swap.Trader{Chain: r.Chain, Deployment: r.Deployment}).Intent(*market, request))
}
