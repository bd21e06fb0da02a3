package parity

import (
	"math/big"
	"slices"
	"testing"

	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/throne/trades"
)

// measuredTrade makes a trade and describes it from the trader's balances and the block alone.
func (e *exchange) measuredTrade(symbol string, r swap.Request) trades.Row {
	e.t.Helper()
	m, _ := e.tickerMarket(symbol)
	testkit.Check(e.t, e.chain.Skip(e.t.Context(), 700))
	plan, _ := e.lastStep(devchain.Trader, e.trader.Intent(m, r))
	eth, token := e.balance(m.Money.Address, devchain.Trader), e.balance(m.Token.Address, devchain.Trader)
	receipt := e.sign(devchain.Trader, &plan)
	eth.Sub(eth, receipt.Fee()).Sub(eth, e.balance(m.Money.Address, devchain.Trader))
	token.Sub(token, e.balance(m.Token.Address, devchain.Trader))
	block, time, err := e.chain.Head(e.t.Context())
	testkit.Check(e.t, err)
	size := func(change *big.Int) amount.JSON { return amount.JSON(*uint256.MustFromBig(new(big.Int).Abs(change))) }
	return trades.Row{
		Time: time, Side: map[bool]string{true: "buy", false: "sell"}[eth.Sign() > 0], ETH: size(eth), Token: size(token),
		TxHash: receipt.TransactionHash.Hex(), Block: block,
	}
}

func TestTradesAreWhatTradersPaidAndReceived(t *testing.T) {
	t.Parallel()
	e, ctx := newExchange(t, devchain.DemoForTest(t)), t.Context()
	contracts := testkit.Must(e.chain.Throne(ctx))(t)
	for symbol, cutBps := range map[string]uint16{"FREE": 0, "USUAL": 100, "STEEP": 500} {
		testkit.Check(t, contracts.Launch(ctx, devchain.Alice, symbol, symbol, cutBps))
		managed := e.balance(swap.ETH.Address, e.chain.Deployment.PoolManager)
		var want []trades.Row
		for _, r := range []swap.Request{
			tradeRequest(false, false, "1.5"), tradeRequest(false, true, "1234567.000000000000000001"),
			tradeRequest(true, false, "7654321.123"), tradeRequest(true, true, "0.0123"),
			tradeRequest(true, false, "0.000000001"), // too little ETH for a fee, and so without a time
			tradeRequest(false, false, "0.333333333333333333"),
		} {
			want = slices.Insert(want, 0, e.measuredTrade(symbol, r))
		}
		for _, limit := range []int{2, len(want)} {
			got := testkit.Must(trades.Read(ctx, e.trader.Chain, &e.chain.Deployment, symbol, limit, 10))(t)
			if !slices.Equal(got.Trades, want[:limit]) || got.Complete != (limit == len(want)) {
				t.Errorf("%s, complete %t:\n got %+v\nwant %+v", symbol, got.Complete, got.Trades, want[:limit])
			}
		}

		// The PoolManager has the pool's ETH and the throne's fees, and keeps the wei that each trade rounds.
		m, ticker := e.tickerMarket(symbol)
		locked := &ticker.Pool.Locked
		liquidity, _ := m.Holds(locked.TickLower, locked.TickUpper, locked.Liquidity)
		managed.Sub(e.balance(swap.ETH.Address, e.chain.Deployment.PoolManager), managed).Sub(managed, ticker.EthFees.Accrued.ToBig())
		if dust := new(big.Int).Sub(managed, liquidity.ToBig()); dust.Sign() < 0 || dust.Cmp(big.NewInt(2*int64(len(want)))) > 0 {
			t.Errorf("%s: the liquidity is %s wei, and the pool has %s", symbol, &liquidity, managed)
		}

		// A billionth of the supply is one token, whose price a small sale all but gets.
		marketCap, _ := m.Worth(ticker.Token.TotalSupply)
		sale := uint256.Int(e.measuredTrade(symbol, tradeRequest(true, false, "1")).ETH)
		if ratio := sale.Float64() * 1e9 / marketCap.Float64() / (1 - float64(cutBps)/10_000); ratio < 0.999999 || ratio > 1.000001 {
			t.Errorf("%s: the market cap is %s wei, and one token sold for %s", symbol, &marketCap, &sale)
		}
	}
}
