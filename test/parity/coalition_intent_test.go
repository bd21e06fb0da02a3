package parity

import (
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/coalition"
	"throne/wasm/throne/portfolio"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

func (e *exchange) coalitions() coalition.Actions { return coalition.Actions(e.actions()) }

// coalitionFor is the latest coalition of a ticker, as its page has it.
func (e *exchange) coalitionFor(symbol string, viewer common.Address) (*coalition.Row, *throne.Ticker) {
	ticker := testkit.Must(throne.ReadTicker(e.t.Context(), e.trader.Chain, &e.chain.Deployment, symbol, viewer))(e.t)
	return coalition.Find(ticker, ticker.Latest().Candidate, viewer), ticker
}

func TestCoalitionIntents(t *testing.T) {
	t.Parallel()
	run := newExchange(t, devchain.DemoForTest(t)).cases()
	tenth, one, sender := amount.New(1e17), amount.New(1e18), common.Address{}

	run("what would fail is refused before anything is paid", func(e *exchange) {
		hive, _ := e.coalitionFor("HIVE", sender)
		guild, _ := e.coalitionFor("GUILD", sender)
		a := e.coalitions()
		testkit.Check(e.t, testkit.Must(e.chain.Throne(e.t.Context()))(e.t).Launch(e.t.Context(), devchain.Heir, "Free", "FREE", 0))
		for want, intent := range map[string]wallet.Intent{
			"a challenge is already live":  a.Create("HIVE", 0, one, tenth),
			"no pool that pays fees":       a.Create("FREE", 0, one, tenth),
			"no ticker NONE is registered": a.Create("NONE", 0, one, tenth),
			"room for 0.75 ETH more":       a.Join(hive.Coalition, one),
			"must be more than zero":       a.Join(hive.Coalition, uint256.Int{}),
			"staking has closed":           a.Join(guild.Coalition, tenth),
			"is not a coalition":           a.Join(devchain.Heir, tenth),
			"nothing can be claimed until": a.Claim(hive.Coalition, "", coalition.Everything, sender),
			"cannot pay itself":            a.Claim(guild.Coalition, "", coalition.Everything, guild.Coalition),
			"the token's own contract":     a.Claim(guild.Coalition, "", coalition.Everything, guild.Token.Token),
			"no such ticker is registered": a.Claim(guild.Coalition, "NONE", coalition.Everything, sender),
		} {
			e.wantNoPlan(devchain.Alice, intent, want)
		}
	})

	run("a direct stake is told that it earns no fees", func(e *exchange) {
		hive, _ := e.coalitionFor("HIVE", sender)
		e.wantWarning(e.plan(devchain.Newcomer, e.actions().Stake(hive.State.ID, settle.Challenger, tenth)), "earns no fees")
		if plan := e.plan(devchain.Newcomer, e.actions().Stake(hive.State.ID, settle.Reigning, tenth)); hasWarning(plan, "earns no fees") {
			e.t.Error("a defender is warned about joining")
		}
	})

	run("a join survives a short delay, but not the loss of its need", func(e *exchange) {
		hive, _ := e.coalitionFor("HIVE", sender)
		plan := e.plan(devchain.Newcomer, e.coalitions().Join(hive.Coalition, amount.New(5e16)))
		e.skip(300)
		testkit.Must(e.chain.Call(e.t.Context(), planTx(devchain.Newcomer, plan)))(e.t)
		e.stake(devchain.Heir, hive.State.ID, settle.Challenger, "0.1")
		e.wantRefusal(plan, "smaller share than you reviewed")
	})

	run("the review compares a coalition's code", func(e *exchange) {
		hive, _ := e.coalitionFor("HIVE", sender)
		join := e.coalitions().Join(hive.Coalition, tenth)
		if !e.openDialog("Newcomer", join).settled().Review.Verified {
			e.t.Error("a real coalition is not verified")
		}
		// The same behaviour, so that only the comparison can tell.
		code := testkit.Must(e.chain.Code(e.t.Context(), hive.Coalition))(e.t)
		testkit.Check(e.t, e.chain.SetCode(e.t.Context(), hive.Coalition, append(code, 0)))
		e.wantError(e.openDialog("Newcomer", join).failure(), "is not a clone of")
	})

	run("a blocking token leaves the ETH and what was collected", func(e *exchange) {
		guild, _ := e.coalitionFor("GUILD", devchain.Dave)
		claim := func(scope coalition.Scope) *wallet.Plan {
			return e.plan(devchain.Dave, e.coalitions().Claim(guild.Coalition, "GUILD", scope, devchain.Heir))
		}
		e.invoke(testkit.Must(e.chain.At(e.t.Context(), "Coalition", guild.Coalition))(e.t), devchain.Trader, "collect", guild.Token.Token)
		testkit.Check(e.t, testkit.Must(e.chain.Throne(e.t.Context()))(e.t).Buy(e.t.Context(), devchain.Trader, "GUILD", big.NewInt(1e18)))
		guild, _ = e.coalitionFor("GUILD", devchain.Dave)
		all, held := testkit.Must(guild.Claim())(e.t), testkit.Must(guild.ClaimOf(coalition.CollectedToken))(e.t)
		if got := e.gain(devchain.Dave, claim(coalition.CollectedToken), guild.Token.Token, devchain.Heir); got != held.Token || !got.Lt(&all.Token) {
			e.t.Errorf("%s of the token arrived, previewed %s of %s in all", &got, &held.Token, &all.Token)
		}

		testkit.Check(e.t, e.chain.SetCode(e.t.Context(), guild.Token.Token, []byte{0xfe}))
		e.wantWarning(claim(coalition.Everything), "leaves it out")
		if got := e.gain(devchain.Dave, claim(coalition.OnlyETH), swap.ETH.Address, devchain.Heir); got != all.AllETH() {
			e.t.Errorf("%s wei arrived, previewed %+v", &got, all)
		}
	})

	run("the roster has every member and what each has claimed", func(e *exchange) {
		guild, ticker := e.coalitionFor("GUILD", sender)
		var roster coalition.Roster
		testkit.Check(e.t, roster.Extend(e.t.Context(), e.trader.Chain, guild, ticker.Head.Number, 8))
		if want := []common.Address{devchain.Alice, devchain.Bob, devchain.Dave}; !slices.Equal(roster.Members(), want) {
			e.t.Fatalf("the members are %v", roster.Members())
		}
		for _, row := range testkit.Must(coalition.ReadMembers(e.t.Context(), e.trader.Chain, guild, ticker.Head.Number, roster.Members()))(e.t) {
			if own, _ := e.coalitionFor("GUILD", row.Viewer); row != *own {
				e.t.Errorf("the roster has %+v, and the member's own page %+v", row, *own)
			}
		}
	})

	run("a portfolio finds a coalition beyond its first request", func(e *exchange) {
		ctx, file := e.t.Context(), &e.chain.Deployment
		// One request stops at 25 of the wallet's coalitions.
		community := testkit.Must(e.chain.Community(ctx))(e.t)
		for i := range 25 {
			symbol := strings.Repeat("X", 1+i/5) + string(rune('A'+i%5))
			testkit.Check(e.t, community.Launch(ctx, devchain.Heir, symbol, symbol, 100))
			testkit.Must(community.CreateCoalition(ctx, devchain.Dave, symbol, big.NewInt(settle.BondWei), 0, one.ToBig()))(e.t)
		}
		first := testkit.Must(portfolio.Read(ctx, e.trader.Chain, file, devchain.Dave, portfolio.Found{}))(e.t)
		found := testkit.Must(portfolio.Search(ctx, e.trader.Chain, file, devchain.Dave, first.Rest))(e.t)
		whole := testkit.Must(portfolio.Read(ctx, e.trader.Chain, file, devchain.Dave, found))(e.t)
		if first.Rest.Done() || len(whole.Coalitions) != 26 || whole.Coalitions[25].Challenge.Symbol != "GUILD" {
			e.t.Errorf("found %d coalitions, then %d", len(first.Coalitions), len(whole.Coalitions))
		}
	})
}

// failure waits for the flow to refuse.
func (d dialog) failure() error {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if state := d.State(); state.Stage == wallet.Failed || state.Stage == wallet.Reviewing {
			return state.Err
		}
	}
	return nil
}
