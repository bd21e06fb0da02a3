package parity

import (
	"context"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/pagetest"
	"throne/internal/testkit"
	"throne/wasm/chain"
	"throne/wasm/swap"
	"throne/wasm/throne/launch"
	"throne/wasm/wallet"
)

// withoutOverrides stands in for a node whose eth_call ignores a third parameter, or refuses it.
type withoutOverrides struct{ replacement string }

var overrides = regexp.MustCompile(`,\{"0x[0-9a-f]{40}":\{"code".*\}\}\]`)

func (w withoutOverrides) Post(ctx context.Context, url string, body []byte) (int, []byte, error) {
	return httprpc.Transport{}.Post(ctx, url, overrides.ReplaceAll(body, []byte(w.replacement)))
}

func TestReviewsOfQuirkyTokensAreWhatHappens(t *testing.T) {
	t.Parallel()
	shared, me := newExchange(t, devchain.DemoForTest(t)), devchain.Trader
	run, file := shared.cases(), &shared.chain.Deployment
	token := shared.quirkyToken("ODD")
	odd := swap.Asset{Address: token.Address, Symbol: "ODD", Decimals: 18}
	quirk := func(e *exchange, which uint8) { e.invoke(token, me, "setQuirk", which) }
	tax := func(e *exchange, bps int64) { e.invoke(token, me, "setTax", big.NewInt(bps)) }

	run("registering", func(e *exchange) {
		for which, cause := range map[uint8]string{noDecimals: "does not state its decimals", bytes32Symbol: "bytes32"} {
			quirk(e, which)
			e.wantNoPlan(me, launch.Register(e.trader.Chain, file, odd.Address, common.Address{}), cause)
		}
		_, long := e.newToken(strings.Repeat("LONG", 100), 18)
		e.wantNoPlan(me, launch.Register(e.trader.Chain, file, long.Address, common.Address{}), "too long")
	})

	shared.register(odd.Address)
	run("a seed that cannot move", func(e *exchange) {
		for _, which := range []uint8{paused, pausedQuietly} {
			quirk(e, which)
			e.wantNoPlan(me, e.openPool(odd, "1000", "0.001"), "ODD refuses transfers")
		}
		quirk(e, noQuirk)
		tax(e, 10_000)
		e.wantNoPlan(me, e.openPool(odd, "1000", "0.001"), "too little would reach the pool")
	})
	run("a taxed seed", func(e *exchange) {
		tax(e, 1000)
		open := e.openPool(odd, "1000", "0.001")
		e.wantWarning(e.plan(me, open), "only 900 ODD reaches the pool")
		plan, _ := e.lastStep(me, open)
		e.wantLine(&plan, "Locked for good", odd.Readable(e.gain(me, &plan, odd.Address, file.PoolManager)))
	})
	run("a seed over an old approval", func(e *exchange) {
		quirk(e, approvesFromZeroOnly)
		e.sign(me, e.plan(me, e.openPool(odd, "10", "0.001")))
		e.finish(me, e.openPool(odd, "20", "0.001"))
	})

	shared.finish(me, shared.openPool(odd, "100000", "0.001"))
	m, _ := shared.tickerMarket("ODD")
	shared.trade(&m, tradeRequest(false, false, "1"))
	buy := func(e *exchange) wallet.Intent { return e.trader.Intent(m, tradeRequest(false, false, "1")) }
	sell := func(e *exchange, size string) wallet.Intent {
		return e.trader.Intent(m, tradeRequest(true, false, size))
	}

	run("no quirk", func(e *exchange) {
		if plan := e.plan(me, buy(e)); len(plan.Warnings) != 0 {
			e.t.Errorf("a plain token warns %q", plan.Warnings)
		}
	})
	run("buying a taxed token", func(e *exchange) {
		tax(e, 1000)
		for _, r := range []swap.Request{tradeRequest(false, false, "1"), tradeRequest(false, true, "1000")} {
			plan := e.plan(devchain.Newcomer, e.trader.Intent(m, r))
			arrived := e.gain(devchain.Newcomer, plan, odd.Address, devchain.Newcomer)
			e.wantLine(plan, "You receive", odd.Readable(arrived))
			e.wantWarning(plan, "ODD cannot be sold here")
			e.wantWarning(plan, "keeps 10%")
			if r.ExactOut {
				continue
			}
			least := new(uint256.Int).Mul(&arrived, uint256.NewInt(995))
			e.wantLine(plan, "Minimum received", odd.Readable(*least.Div(least, uint256.NewInt(1000))))
		}
		quoted := testkit.Must(e.trader.Confirm(e.t.Context(), m, tradeRequest(false, false, "1")))(e.t)
		e.wantWarning(&wallet.Plan{Warnings: quoted.Warnings()}, "ODD cannot be sold here")
		tax(e, 10_000)
		e.wantNoPlan(me, buy(e), "none of the ODD would reach your wallet")
	})
	run("the panel of a taxed token", func(e *exchange) {
		tax(e, 1000)
		tab := pagetest.Site{Deployment: file, Node: httprpc.Transport{}}.Open(e.t, "#/t/ODD")
		tab.Connect("Newcomer")
		tab.Fill("You pay", "1")
		tab.SeeIn("trade", "ODD cannot be sold here", "The token's own tax")
		quoted := tab.Value("You receive")
		tab.Click("Buy ODD")
		tab.Send()
		if arrived := odd.Digits(*uint256.MustFromBig(e.balance(odd.Address, devchain.Newcomer))); arrived != quoted {
			e.t.Errorf("the panel quoted %s, and %s arrived", quoted, arrived)
		}
	})
	run("a tax that begins during the review", func(e *exchange) {
		d := e.openDialog("Trader", buy(e))
		d.settled()
		tax(e, 1000)
		if state := d.confirm(); !strings.Contains(state.Notice, "terms changed") {
			e.t.Errorf("stage %d, notice %q", state.Stage, state.Notice)
		}
	})
	run("buying what cannot be sent back", func(e *exchange) {
		quirk(e, onlyOnePayer)
		e.wantWarning(e.plan(me, buy(e)), "ODD cannot be sold here")
	})
	run("selling a taxed token", func(e *exchange) {
		tax(e, 1000)
		e.wantNoPlan(me, sell(e, "10"), "cannot be sold here")
	})
	run("a node without state overrides", func(e *exchange) {
		for _, replacement := range []string{`]`, `,"unknown"]`} {
			e.trader.Chain = chain.NewClient(chain.Config{
				ChainID: file.ChainID, URLs: file.RPCURLs, Multicall: file.Multicall3, Transport: withoutOverrides{replacement},
			})
			e.wantWarning(e.plan(me, buy(e)), "Could not test whether ODD taxes")
			if got := lineOf(e.plan(me, e.actions().ClaimFees(odd, common.Address{})), "You receive"); !strings.Contains(got, "less any tax") {
				e.t.Errorf("a claim promises %s", got)
			}
		}
	})
	run("claiming taxed fees", func(e *exchange) {
		tax(e, 1000)
		plan := e.plan(me, e.actions().ClaimFees(odd, common.Address{}))
		e.wantLine(plan, "You receive", odd.Exact(e.gain(me, plan, odd.Address, me)))
	})
	run("an allowance that changes only from zero", func(e *exchange) {
		quirk(e, approvesFromZeroOnly)
		e.sign(me, e.plan(me, sell(e, "10")))
		d := e.openDialog("Trader", sell(e, "20"))
		var titles []string
		for state := d.settled(); state.Stage != wallet.Done && len(titles) < 5; state = d.confirm() {
			for _, step := range append(slices.Clone(state.Review.Before), state.Review.Plan) {
				titles = append(titles, strings.Fields(step.Title)[0]+state.Notice)
			}
		}
		if got := strings.Join(titles, " "); got != "Reset Approve Permit Sell" {
			e.t.Errorf("the steps were %s", got)
		}
	})
	run("a reset that would not help", func(e *exchange) {
		e.sign(me, e.plan(me, sell(e, "10")))
		quirk(e, pausedApprovals)
		e.wantNoPlan(me, sell(e, "20"), "ODD refuses an approval")
	})

	run("a token without fractions", func(e *exchange) {
		_, whole := e.newToken("WHOLE", 0)
		e.register(whole.Address)
		e.finish(me, e.openPool(whole, "1000000", "1.6089"))
		m, _ := e.tickerMarket("WHOLE")
		plan := e.plan(me, e.trader.Intent(m, tradeRequest(false, false, "3.1")))
		e.wantLine(plan, "You receive", whole.Readable(e.gain(me, plan, whole.Address, me)))
		e.wantLine(plan, "Price impact", "48.")
		e.wantWarning(plan, "rounded against you to a multiple of 1 WHOLE")

		if exact := e.plan(me, e.trader.Intent(m, swap.Request{ExactOut: true, Amount: uint256.Int{1}, Minutes: 1})); len(exact.Warnings) != 0 {
			e.t.Errorf("one whole token warns %q", exact.Warnings)
		}
	})
}
