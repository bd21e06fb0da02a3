package parity

import (
	"errors"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/swap"
	"throne/wasm/swap/bind/permit2"
	"throne/wasm/wallet"
)

// goldMarket opens a pool at one for one, with about 26 of each currency between ticks ±6000.
func goldMarket(t *testing.T, tickSpacing int32) (*exchange, *swap.Market) {
	e := newExchange(t, devchain.ForTest(t))
	_, gold := e.newToken("GOLD", 18)
	key := swap.Key{Currency1: gold.Address, Fee: 3000, TickSpacing: tickSpacing}
	e.initialize(key, 0)
	e.provider(gold.Address)(key, -6000, 6000, devchain.Ether("100"))
	return e, &swap.Market{Pool: e.surveyPool(key), Token: gold, Money: swap.ETH}
}

// wantRefusal simulates a plan, which must fail, and checks the words that the plan finds for it.
func (e *exchange) wantRefusal(plan *wallet.Plan, fragment string) {
	e.t.Helper()
	_, err := e.trader.Chain.Simulate(e.t.Context(), chain.Message{From: devchain.Trader, To: plan.To, Value: plan.Value, Data: plan.Data})
	var revert *chain.Revert
	if !errors.As(err, &revert) {
		e.t.Fatalf("%q: got %v, want a revert", plan.Title, err)
	}
	e.wantError(plan.Explain(revert.Data), fragment)
}

func (e *exchange) wantError(err error, fragment string) {
	e.t.Helper()
	if err == nil || !strings.Contains(err.Error(), fragment) {
		e.t.Errorf("got error %v, want one with %q", err, fragment)
	}
}

func TestTradesApproveExactlyWhatTheySpend(t *testing.T) {
	t.Parallel()
	e, m := goldMarket(t, 60)
	for _, exactOut := range []bool{false, true} {
		if _, approvals := e.trade(m, tradeRequest(false, exactOut, "1")); approvals != 0 {
			t.Errorf("paying ETH took %d approvals", approvals)
		}
		p, approvals := e.trade(m, tradeRequest(true, exactOut, "0.5"))
		if approvals != 2 || p.Quote.Estimate {
			t.Errorf("a sale took %d approvals; estimate = %t", approvals, p.Quote.Estimate)
		}

		uniswap := e.chain.Deployment.Swap
		var batch chain.Batch
		toPermit2 := chain.Add(&batch, erc20.At(m.Token.Address).Allowance(devchain.Trader, uniswap.Permit2))
		toRouter := chain.Add(&batch, permit2.At(uniswap.Permit2).Allowance(devchain.Trader, m.Token.Address, uniswap.Router))
		head, err := e.trader.Chain.Read(t.Context(), &batch)
		left, errLeft := toPermit2.Get()
		permit, errPermit := toRouter.Get()
		testkit.Check(e.t, errors.Join(err, errLeft, errPermit))
		unspent := p.MostPaid()
		if unspent.Sub(&unspent, &p.Quote.In); left != unspent || permit.Amount != unspent || permit.Expiration > head.Time+3600 {
			t.Errorf("left %s and %+v, want %s for under an hour", left.Dec(), permit, unspent.Dec())
		}
	}
}

func TestAnOversizedTradeIsReducedToWhatFills(t *testing.T) {
	t.Parallel()
	e, m := goldMarket(t, 60)
	for _, r := range []swap.Request{tradeRequest(false, false, "500"), tradeRequest(true, true, "500"), tradeRequest(false, true, "500"), tradeRequest(true, false, "500")} {
		if p, _ := e.trade(m, r); !strings.HasPrefix(p.Warnings()[0], "Partial fill") || p.Quote.Estimate {
			t.Errorf("%+v warns %q; estimate = %t", r, p.Warnings(), p.Quote.Estimate)
		}
	}
	_, err := e.trader.Confirm(t.Context(), *m, tradeRequest(true, false, "1"))
	e.wantError(err, "the pool has no ETH to pay out")
}

func TestConfirmationFindsLiquidityThatTheSnapshotLacks(t *testing.T) {
	t.Parallel()
	e, m := goldMarket(t, 60)
	e.provider(m.Token.Address)(m.Pool.Key, -9000, -120, devchain.Ether("300"))

	r := tradeRequest(false, false, "5")
	stale, err := m.Preview(r)
	testkit.Check(e.t, err)
	if p, _ := e.trade(m, r); !p.Quote.Out.Gt(&stale.Quote.Out) || p.Quote.Estimate {
		t.Errorf("confirmed %s against a stale %s; estimate = %t", p.Quote.Out.Dec(), stale.Quote.Out.Dec(), p.Quote.Estimate)
	}
}

func TestTheQuoterAnswersForAPoolTooFineToSurvey(t *testing.T) {
	t.Parallel()
	e, m := goldMarket(t, 1)
	e.provider(m.Token.Address)(m.Pool.Key, -9000, -120, devchain.Ether("300"))
	if p, _ := e.trade(m, tradeRequest(false, false, "5")); !p.Quote.Estimate {
		t.Error("the fees of a quote that differs from the quoter's pass for exact")
	}
}

func TestRefusedTradesSayWhy(t *testing.T) {
	t.Parallel()
	e, m := goldMarket(t, 60)
	ctx := t.Context()

	_, err := e.trader.Intent(*m, tradeRequest(true, false, "1"))(ctx, devchain.Newcomer)
	e.wantError(err, "needs 1 GOLD and the wallet holds 0 GOLD")

	exactIn, _ := e.lastStep(devchain.Trader, e.trader.Intent(*m, tradeRequest(false, false, "1")))
	exactOut, _ := e.lastStep(devchain.Trader, e.trader.Intent(*m, tradeRequest(false, true, "1")))
	e.trade(m, tradeRequest(false, false, "2"))
	e.wantRefusal(&exactIn, "past your slippage limit")
	e.wantRefusal(&exactOut, "past your slippage limit")

	sale, _ := e.lastStep(devchain.Trader, e.trader.Intent(*m, tradeRequest(true, false, "1")))
	revoke := erc20.At(m.Token.Address).Approve(e.chain.Deployment.Swap.Permit2, swap.Request{}.Amount)
	_, err = e.chain.Send(ctx, devchain.Tx{From: devchain.Trader, To: revoke.To, Data: revoke.Data})
	testkit.Check(e.t, err)
	e.wantRefusal(&sale, "the token refused the transfer")

	testkit.Check(e.t, e.chain.Skip(ctx, 3600))
	e.wantRefusal(&sale, "deadline passed")
	if _, approvals := e.trade(m, tradeRequest(true, false, "1")); approvals != 2 {
		t.Errorf("%d approvals renew one revoked and one expired", approvals)
	}
}

func TestASmallMoveKeepsTheReviewedLimit(t *testing.T) {
	t.Parallel()
	e, m := goldMarket(t, 60)
	intent := e.trader.Intent(*m, tradeRequest(false, true, "1"))
	reviewed, _ := e.lastStep(devchain.Trader, intent)

	e.trade(m, tradeRequest(false, false, "0.01"))
	if again, _ := e.lastStep(devchain.Trader, intent); again.Value != reviewed.Value {
		t.Errorf("a move within slippage changed the most paid from %s to %s", reviewed.Value.Dec(), again.Value.Dec())
	}
	e.trade(m, tradeRequest(false, false, "2"))
	if again, _ := e.lastStep(devchain.Trader, intent); !again.Value.Gt(&reviewed.Value) {
		t.Error("a move past slippage kept a limit that can no longer be met")
	}
}
