package parity

import (
	"context"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/swap"
	"throne/wasm/wallet"
)

// afterSteps lets something happen once that many steps are mined. The flow asks an intent twice for each.
func afterSteps(steps int, happen func(), intent wallet.Intent) wallet.Intent {
	asked := 0
	return func(ctx context.Context, from common.Address) (wallet.Plan, error) {
		if asked++; asked == 2*steps+1 {
			happen()
		}
		return intent(ctx, from)
	}
}

func TestASlippageLimitIsNeverReplacedInSilence(t *testing.T) {
	t.Parallel()
	shared, m := goldMarket(t, 60)
	run := shared.cases()

	// Operator, who has both currencies, moves the price of GOLD up or down.
	move := func(e *exchange, up bool, size string) {
		testkit.Check(e.t, e.chain.Swap(e.t.Context(), devchain.Operator, m.Pool.Key, up, devchain.Ether(size)))
	}
	// approved takes a sale past its approval, with a move before the review of the permit and the sale.
	approved := func(e *exchange, r swap.Request, meanwhile func()) (dialog, wallet.FlowState) {
		d := e.openDialog("Trader", afterSteps(1, meanwhile, e.trader.Intent(*m, r)))
		return d, d.confirm()
	}
	wantFreshLimit := func(e *exchange, r swap.Request, review *wallet.Review) {
		e.t.Helper()
		terms := new(testkit.Must(e.trader.Confirm(e.t.Context(), *m, r))(e.t)).Terms()
		limit := terms[len(terms)-1]
		e.wantLine(&review.Plan, limit.Label, limit.Value)
	}

	for name, r := range map[string]swap.Request{"exact input": tradeRequest(true, false, "1"), "exact output": tradeRequest(true, true, "1")} {
		run(name+", a fall", func(e *exchange) {
			_, state := approved(e, r, func() { move(e, false, "21") })
			if !strings.Contains(state.Notice, "terms changed") {
				e.t.Errorf("%q came with the notice %q", state.Review.Title, state.Notice)
			}
			wantFreshLimit(e, r, state.Review)
		})
		run(name+", a rise", func(e *exchange) {
			d, state := approved(e, r, func() { move(e, true, "15") })
			wantFreshLimit(e, r, state.Review)
			move(e, true, "0.1")
			if state.Notice != "" || state.Review.More || d.confirm().Stage != wallet.Done {
				e.t.Errorf("a better price asked again: %q, then %q", state.Notice, d.State().Notice)
			}
		})
		run(name+", a fall within the limit", func(e *exchange) {
			first := e.plan(devchain.Trader, e.trader.Intent(*m, r))
			d, state := approved(e, r, func() { move(e, false, "0.1") })
			limit := first.Lines[len(first.Lines)-1]
			e.wantLine(&state.Review.Plan, limit.Label, limit.Value)
			if state.Notice != "" || state.Review.More || d.confirm().Stage != wallet.Done {
				e.t.Errorf("a move within the limit asked again: %q, then %q", state.Notice, d.State().Notice)
			}
		})
	}

	run("a fall while an approval is read", func(e *exchange) {
		d := e.openDialog("Trader", e.trader.Intent(*m, tradeRequest(true, false, "1")))
		d.settled()
		move(e, false, "21")
		if state := d.confirm(); state.Step != 1 || !strings.Contains(state.Notice, "terms changed") {
			e.t.Errorf("step %d came with the notice %q", state.Step, state.Notice)
		}
	})
	run("a fall while the permit is signed", func(e *exchange) {
		asked, sale := 0, e.trader.Intent(*m, tradeRequest(true, false, "1"))
		d := e.openDialog("Trader", func(ctx context.Context, from common.Address) (wallet.Plan, error) {
			if asked++; asked == 5 { // twice for each review, and once more after the signature
				move(e, false, "21")
			}
			return sale(ctx, from)
		})
		d.confirm()
		if state := d.confirm(); state.Stage != wallet.Reviewing || state.Review.Signs() == nil || !strings.Contains(state.Notice, "terms changed") {
			e.t.Errorf("stage %d came with the notice %q", state.Stage, state.Notice)
		}
	})
	run("a cheaper purchase of an exact amount", func(e *exchange) {
		d := e.openDialog("Trader", e.trader.Intent(*m, tradeRequest(false, true, "1")))
		d.settled()
		move(e, false, "0.1")
		if state := d.confirm(); state.Stage != wallet.Done {
			e.t.Errorf("asked again: %q", state.Notice)
		}
	})
}

func TestATenderSaysSoIfItsPayoutFellAfterTheApproval(t *testing.T) {
	r := demoVault(t)
	ask := func() { r.invoke(r.Hook, devchain.Bob, "ask") }
	d := r.openDialog("Trader", afterSteps(1, ask, r.planner.Tender(wholeTokens("1000000"))))
	if state := d.confirm(); state.Step != 2 || !strings.Contains(state.Notice, "terms changed") {
		t.Errorf("step %d came with the notice %q", state.Step, state.Notice)
	}
}
