package parity

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

func ether(literal string) uint256.Int { return *uint256.MustFromBig(devchain.Ether(literal)) }

// openChallenge opens one through its intent and returns its id.
func (e *exchange) openChallenge(from common.Address, symbol string, candidate common.Address) uint64 {
	e.t.Helper()
	e.sign(from, e.plan(from, e.actions().Challenge(symbol, candidate)))
	_, ticker := e.tickerMarket(symbol)
	return ticker.Latest().ID
}

func (e *exchange) stake(from common.Address, id uint64, side settle.Side, eth string) *wallet.Plan {
	e.t.Helper()
	plan := e.plan(from, e.actions().Stake(id, side, ether(eth)))
	e.sign(from, plan)
	return plan
}

func (e *exchange) skip(seconds uint64) { testkit.Check(e.t, e.chain.Skip(e.t.Context(), seconds)) }

func (e *exchange) wantHolder(symbol string, want common.Address) {
	e.t.Helper()
	if _, ticker := e.tickerMarket(symbol); ticker.Info.Holder != want {
		e.t.Errorf("%s holds $%s, want %s", ticker.Info.Holder, symbol, want)
	}
}

// claimStakes signs a claim, which must pay what its review says.
func (e *exchange) claimStakes(from, to common.Address, ids ...uint64) (*wallet.Plan, string) {
	e.t.Helper()
	plan := e.plan(from, e.actions().ClaimStakes(ids, to))
	paid := amount.ExactETH(e.gain(from, plan, swap.ETH.Address, to))
	e.wantLine(plan, "You receive", paid)
	e.wantLine(plan, "Paid to", to.Hex())
	return plan, paid
}

func TestActionsDoWhatTheirReviewsSay(t *testing.T) {
	t.Parallel()
	shared := newExchange(t, devchain.DemoForTest(t))
	holder, rival, defender := devchain.Alice, devchain.Newcomer, devchain.Bob
	contracts := testkit.Must(shared.chain.Throne(t.Context()))(t)
	for _, symbol := range []string{"ONE", "TWO"} {
		testkit.Check(t, contracts.Launch(t.Context(), holder, symbol, symbol, 100))
	}
	shared.skip(31 * devchain.Day)
	run := shared.cases()

	run("a dethrone", func(e *exchange) {
		id := e.openChallenge(rival, "ONE", rival)
		won := e.stake(rival, id, settle.Challenger, "0.3")
		e.wantLine(won, "Your stakes in all", "0.31 ETH")
		lost := e.stake(defender, id, settle.Reigning, "0.1")
		e.wantWarning(lost, "would still be behind")
		won = e.stake(rival, id, settle.Challenger, "0.000000000000000007")
		e.skip(settle.Window + settle.Timelock)

		finalize := e.plan(devchain.Carol, e.actions().Finalize(id))
		e.wantLine(finalize, "Result for $ONE", "The throne passes to "+rival.Hex())
		e.sign(devchain.Carol, finalize)
		e.wantHolder("ONE", rival)

		plan, paid := e.claimStakes(rival, rival, id)
		e.wantLine(won, "If your side wins", paid)
		if plan.Title != "Claim 1 stake" || len(plan.Lines) != 2 || len(plan.Warnings) != 0 {
			e.t.Errorf("a plain claim reads %+v", plan)
		}
		_, paid = e.claimStakes(defender, devchain.Erin, id)
		e.wantLine(lost, "If your side loses", paid)
	})

	run("a bond alone", func(e *exchange) {
		opened := e.plan(rival, e.actions().Challenge("ONE", rival))
		id := e.openChallenge(rival, "ONE", rival)
		e.skip(settle.Window + settle.Timelock)
		finalize := e.plan(rival, e.actions().Finalize(id))
		e.wantLine(finalize, "Result for $ONE", "The holder keeps")
		e.sign(rival, finalize)
		e.wantHolder("ONE", holder)
		_, paid := e.claimStakes(rival, rival, id)
		e.wantLine(opened, "If nobody joins, you get back", paid)
	})

	run("finalize and claim names each throne", func(e *exchange) {
		taken, kept := e.openChallenge(rival, "ONE", rival), e.openChallenge(rival, "TWO", rival)
		e.stake(rival, taken, settle.Challenger, "0.05")
		e.skip(settle.Window + settle.Timelock)
		locked := e.openChallenge(rival, "ACORN", rival)

		plan, _ := e.claimStakes(rival, rival, taken, locked, kept)
		if plan.Title != "Finalize and claim 2 stakes" || lineOf(plan, "Result for $ACORN") != "" {
			e.t.Errorf("%s: %+v", plan.Title, plan.Lines)
		}
		e.wantLine(plan, "Result for $ONE", "The throne passes to "+rival.Hex())
		e.wantLine(plan, "Result for $TWO", "The holder keeps")
		e.wantHolder("ONE", rival)
		e.wantHolder("TWO", holder)
	})

	run("a claim stops at its limit", func(e *exchange) {
		id := e.openChallenge(rival, "ONE", rival)
		e.skip(settle.Window + settle.Timelock)
		others := make([]uint64, throne.MaxClaims)
		for i := range others {
			others[i] = 1
		}
		e.wantNoPlan(rival, e.actions().ClaimStakes(append(others, id), rival), "nothing to claim")
		e.claimStakes(rival, rival, append(others[1:], id)...)
	})

	run("fees", func(e *exchange) {
		m, _ := e.tickerMarket("ONE")
		e.trade(&m, tradeRequest(false, false, "1"))
		e.trade(&m, tradeRequest(true, false, "1000000"))
		for currency, to := range map[swap.Asset]common.Address{swap.ETH: holder, m.Token: devchain.Erin} {
			plan := e.plan(holder, e.actions().ClaimFees(currency, to))
			e.wantLine(plan, "You receive", currency.Exact(e.gain(holder, plan, currency.Address, to)))
			e.wantNoPlan(holder, e.actions().ClaimFees(currency, to), "nothing to claim")
		}
	})

	run("fees that grow need no second review", func(e *exchange) {
		m, _ := e.tickerMarket("ONE")
		e.trade(&m, tradeRequest(false, false, "1"))
		d := e.openDialog("Alice", e.actions().ClaimFees(m.Token, common.Address{}))
		d.settled()
		e.trade(&m, tradeRequest(false, false, "1"))
		if state := d.confirm(); state.Stage != wallet.Done {
			e.t.Errorf("asked again: %q", state.Notice)
		}
	})

	run("another's stake brings a second review", func(e *exchange) {
		id := e.openChallenge(rival, "ONE", rival)
		d := e.openDialog("Newcomer", e.actions().Stake(id, settle.Challenger, ether("1")))
		d.settled()
		e.stake(defender, id, settle.Reigning, "0.5")
		if state := d.confirm(); !strings.Contains(state.Notice, "terms changed") || d.confirm().Stage != wallet.Done {
			e.t.Errorf("notice %q", state.Notice)
		}
	})

	run("refusals", func(e *exchange) {
		a := e.actions()
		e.wantNoPlan(rival, a.Challenge("NOSUCH", rival), "NOSUCH")
		e.wantNoPlan(rival, a.Challenge("ONE", holder), "already holds this throne")
		e.wantNoPlan(rival, a.Challenge("ONE", common.Address{}), "zero address")
		e.wantNoPlan(rival, a.Stake(9999, settle.Challenger, ether("1")), "no such challenge")
		e.wantNoPlan(rival, a.Finalize(9999), "no such challenge")

		id := e.openChallenge(rival, "ONE", rival)
		e.wantNoPlan(rival, a.Challenge("ONE", rival), "already live")
		e.wantNoPlan(rival, a.ClaimStakes([]uint64{id}, rival), "nothing to claim")
		late := e.plan(devchain.Trader, a.Stake(id, settle.Reigning, ether("1")))

		e.skip(settle.Window)
		e.wantNoPlan(rival, a.Stake(id, settle.Challenger, ether("1")), "staking has closed")
		e.wantRefusal(late, "staking has closed")
		e.wantRefusal(e.plan(devchain.Trader, a.Finalize(id)), "cannot be finalized until")

		e.skip(settle.Timelock)
		e.claimStakes(rival, rival, id)
		e.wantNoPlan(rival, a.Finalize(id), "finalized this challenge already")
		e.wantNoPlan(rival, a.ClaimStakes([]uint64{id}, rival), "nothing to claim")
		e.wantNoPlan(rival, a.Challenge("ONE", rival), "cannot be challenged until")
	})
}
