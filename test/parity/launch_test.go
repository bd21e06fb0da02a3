package parity

import (
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/launch"
	"throne/wasm/wallet"
)

func (e *exchange) tickerMarket(symbol string) (swap.Market, *throne.Ticker) {
	e.t.Helper()
	ticker, err := throne.ReadTicker(e.t.Context(), e.trader.Chain, &e.chain.Deployment, symbol, devchain.Trader)
	testkit.Check(e.t, err)
	return launch.MarketOf(&ticker.TickerPage), ticker
}

func (e *exchange) launchIntent(form launch.Form) (launch.Launch, wallet.Intent) {
	e.t.Helper()
	l, errs := form.Parse()
	if errs.Any() {
		e.t.Fatalf("%+v: %+v", form, errs)
	}
	return l, l.Intent(e.trader.Chain, &e.chain.Deployment)
}

// wantOpened compares a ticker's pool with the opening that the form showed.
func (e *exchange) wantOpened(symbol string, o *launch.Opening) swap.Market {
	e.t.Helper()
	m, _ := e.tickerMarket(symbol)
	shown := &o.Market.Pool
	if m.Pool.SqrtPrice != shown.SqrtPrice || m.Pool.Ticks[0] != shown.Ticks[0] || m.Pool.Ticks[1] != shown.Ticks[1] || m.Hook != o.Market.Hook {
		e.t.Fatalf("%s opened as %+v, but was shown as %+v", symbol, m, o.Market)
	}
	return m
}

// tradeAsPreviewed makes a trade, which must equal what the page computes from its snapshot alone.
func (e *exchange) tradeAsPreviewed(symbol string, r swap.Request) {
	e.t.Helper()
	m, before := e.tickerMarket(symbol)
	local, err := m.Preview(r)
	testkit.Check(e.t, err)
	confirmed, _ := e.trade(&m, r)
	_, after := e.tickerMarket(symbol)

	cut := new(uint256.Int).Sub(&after.TokenFees.Accrued, &before.TokenFees.Accrued)
	if r.Sell != r.ExactOut {
		cut.Sub(&after.EthFees.Accrued, &before.EthFees.Accrued)
	}
	if q := &local.Quote; q.Estimate || q.In != confirmed.Quote.In || q.Out != confirmed.Quote.Out || q.HookFee != *cut {
		e.t.Fatalf("%+v was previewed as %+v, confirmed as %+v, and cut %s", r, local.Quote, confirmed.Quote, cut)
	}
}

func TestLaunchesOpenAndTradeAsPreviewed(t *testing.T) {
	t.Parallel()
	e := newExchange(t, devchain.DemoForTest(t))
	random := rand.New(rand.NewPCG(4663, 2))
	for i, cut := range []string{"0", "0.37", "1", "5"} {
		symbol := "RANDOM" + strconv.Itoa(i)
		l, intent := e.launchIntent(launch.Form{Name: "Random", Symbol: symbol, Cut: cut, Opening: launch.OpeningForm{
			Amount: "7e" + strconv.Itoa(2+4*i), Price: "0." + strconv.Itoa(1000+random.IntN(9000)), PriceOfAll: true,
		}})
		plan, _ := e.lastStep(devchain.Alice, intent)
		e.sign(devchain.Alice, &plan)
		e.wantOpened(symbol, l.Opening)

		for mode := range 8 {
			r := tradeRequest(mode&2 != 0, mode&1 != 0, "0.0"+strconv.Itoa(1e15+random.IntN(9e15)))
			if r.Sell && r.ExactOut {
				r.Amount.Rsh(&r.Amount, 5) // ETH out: less than the buys brought in
			} else if r.Sell != r.ExactOut {
				r.Amount.Div(&l.Opening.Amount, uint256.NewInt(200+random.Uint64N(800)))
			}
			e.tradeAsPreviewed(symbol, r)
		}
	}
}

func TestAFirstBuyIsQuotedAfterThePriceWasPushedAway(t *testing.T) {
	t.Parallel()
	e := newExchange(t, devchain.DemoForTest(t))
	fresh, _ := e.tickerMarket("ACORN")

	// Selling one base unit into the empty range moves nothing but the price.
	pusher := e.deploy("@uniswap/v4-core/out/PoolSwapTest.sol/PoolSwapTest.json", e.chain.Deployment.PoolManager)
	limit := swap.SqrtPriceAt(800_000)
	e.invoke(pusher, devchain.Bob, "swap", poolKeyArgument(fresh.Pool.Key), struct {
		ZeroForOne                         bool
		AmountSpecified, SqrtPriceLimitX96 *big.Int
	}{false, big.NewInt(-1), limit.ToBig()}, struct{ TakeClaims, SettleUsingBurn bool }{}, []byte{})

	pushed, _ := e.tickerMarket("ACORN")
	if pushed.Pool.Tick != 800_000 || pushed.SpotPrice() != fresh.SpotPrice() {
		t.Errorf("at tick %d the price reads %s, want %s", pushed.Pool.Tick, pushed.SpotPrice(), fresh.SpotPrice())
	}
	e.tradeAsPreviewed("ACORN", tradeRequest(false, false, "0.1"))
}

func TestAStrangersLiquidityIsLeftToTheQuoter(t *testing.T) {
	t.Parallel()
	e := newExchange(t, devchain.DemoForTest(t))
	m, _ := e.tickerMarket("ACORN")
	// It lies above the price, so it is neither active nor needs any token.
	e.provider()(m.Pool.Key, m.Pool.Tick+200, m.Pool.Tick+2000, devchain.Ether("1000"))
	e.trade(&m, tradeRequest(false, false, "0.1"))

	m, _ = e.tickerMarket("ACORN")
	if local, err := m.Preview(tradeRequest(false, false, "0.1")); err != nil || !local.Quote.Estimate {
		t.Errorf("a local quote passes for exact: %v", err)
	}
	if confirmed, _ := e.trade(&m, tradeRequest(false, false, "0.1")); confirmed.Quote.Estimate {
		t.Error("the confirmed quote is still an estimate")
	}
}

func TestLookalikesAreCheckedInOneRequest(t *testing.T) {
	t.Parallel()
	c := devchain.DemoForTest(t)
	proxy, file := rpcdouble.Start(t, c.URL), c.Deployment
	file.RPCURLs = []string{proxy.URL}
	client := httprpc.NewClient(file)

	for symbol, want := range map[string]string{"M00N": "MOON", "TU1LP": "TULIP", "ILLILLILLILLILLI": "", "MOON": ""} {
		proxy.Reset()
		a, err := launch.CheckSymbol(t.Context(), client, &file, symbol)
		if err != nil || strings.Join(a.Lookalikes, " ") != want || (a.Taken() != nil) != (symbol == "MOON") || len(proxy.Requests()) != 1 {
			t.Errorf("%s: %+v, %v, in %d requests", symbol, a, err, len(proxy.Requests()))
		}
	}
}

func TestLaunchRefusals(t *testing.T) {
	t.Parallel()
	e := newExchange(t, devchain.DemoForTest(t))
	form := launch.Form{Name: "Race", Symbol: "RACE", Opening: launch.OpeningForm{Amount: "1e9", Price: "1e-9"}}
	_, intent := e.launchIntent(form)
	reviewed, _ := e.lastStep(devchain.Trader, intent)
	e.sign(devchain.Trader, &reviewed)
	e.wantRefusal(&reviewed, "already registered")
	_, err := intent(t.Context(), devchain.Trader)
	e.wantError(err, "$RACE is taken")

	form.Symbol, form.Beneficiary = "LOST", e.chain.Deployment.Hook.Hex()
	_, intent = e.launchIntent(form)
	_, err = intent(t.Context(), devchain.Trader)
	e.wantError(err, "could never claim")
}

func TestAnExistingTokenGetsItsTickerAndPool(t *testing.T) {
	t.Parallel()
	e := newExchange(t, devchain.DemoForTest(t))
	ctx, reader, file := t.Context(), e.trader.Chain, &e.chain.Deployment

	unfit := map[string]common.Address{"does not answer as a token": devchain.Bob}
	for fragment, symbol := range map[string]string{"is not 1 to 16": "$PAD", "belongs to another token": "moon"} {
		_, token := e.newToken(symbol, 18)
		unfit[fragment] = token.Address
	}
	for fragment, address := range unfit {
		_, err := launch.Register(reader, file, address, common.Address{})(ctx, devchain.Trader)
		e.wantError(err, fragment)
	}

	_, token := e.newToken("usdx", 6)
	plan, _ := e.lastStep(devchain.Trader, launch.Register(reader, file, token.Address, common.Address{}))
	e.sign(devchain.Trader, &plan)

	form := launch.OpeningForm{Amount: "5000", Price: "0.0003"}
	opening, _ := form.Parse(token, launch.DefaultCutBps)
	open := launch.OpenPool(reader, file, opening)
	_, err := open(ctx, devchain.Bob)
	e.wantError(err, "only the throne's holder")
	plan, approvals := e.lastStep(devchain.Trader, open)
	if e.sign(devchain.Trader, &plan); approvals != 1 {
		t.Errorf("the seed took %d approvals", approvals)
	}
	e.wantOpened("USDX", opening)
	_, err = open(ctx, devchain.Trader)
	e.wantError(err, "already has its one pool")

	// The wallet holds far more than the pool has ETH for, so the sale is filled in part.
	e.tradeAsPreviewed("USDX", tradeRequest(false, false, "0.2"))
	e.tradeAsPreviewed("USDX", tradeRequest(true, false, "1"))
}
