package pages

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/pagetest"
	"throne/internal/testkit"
	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
)

var symbolOnPage = regexp.MustCompile(`\$[A-Z][A-Z0-9]*`)

func seeListed(tab *pagetest.Tab, id string, want ...string) {
	tab.Until(strings.Join(want, " "), func() bool { return slices.Equal(symbolOnPage.FindAllString(tab.Text(id), -1), want) })
}

// worth values tokens from the raw price, apart from the code under test.
func worth(t *throne.Ticker, tokens *big.Int) *big.Int {
	root := t.Pool.SqrtPriceX96.ToBig()
	if root.Sign() == 0 {
		return root
	}
	return new(big.Int).Quo(new(big.Int).Lsh(tokens, 192), root.Mul(root, root))
}

func shortETH(wei *big.Int) string {
	value := amount.New(0)
	value.SetFromBig(wei)
	return amount.ShortETH(value)
}

func TestTheDirectorySortsAsEachTickersOwnPageWould(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/")
	tab.SeeIn("tickers", "$THRONE", "Otters hold hands", "otter.example")
	newest := symbolOnPage.FindAllString(tab.Text("tickers"), -1)
	tickers := map[string]*throne.Ticker{}
	for _, symbol := range newest {
		tickers[symbol] = storedTicker(t, tab, symbol[1:])
	}
	marketCap := func(t *throne.Ticker) *big.Int { return worth(t, t.Token.TotalSupply.ToBig()) }
	tab.SeeIn("tickers", shortETH(marketCap(tickers["$CROWN"])), shortETH(marketCap(tickers["$THRONE"])))

	for order, score := range map[string]func(*throne.Ticker) *big.Int{
		"Market cap": marketCap,
		"Fees": func(t *throne.Ticker) *big.Int {
			return new(big.Int).Add(t.EthFees.Accrued.ToBig(), worth(t, t.TokenFees.Accrued.ToBig()))
		},
		"Closing soonest": func(t *throne.Ticker) *big.Int {
			switch phase := t.Phase(t.Head.Time); {
			case phase.Stage == throne.Staking:
				return big.NewInt(2e10 - int64(phase.Until))
			case phase.Contested():
				return big.NewInt(1e10 - int64(t.Latest().Deadline))
			}
			return new(big.Int)
		},
	} {
		want := slices.Clone(newest)
		slices.SortStableFunc(want, func(a, b string) int { return score(tickers[b]).Cmp(score(tickers[a])) })
		if slices.Equal(want, newest) {
			t.Fatalf("in the demo, %s is the same order as the newest", order)
		}
		tab.Click(order)
		seeListed(tab, "tickers", want...)
		seeListed(tab.Reload(), "tickers", want...)
	}
	tab.Click("Newest")
	seeListed(tab, "tickers", newest...)
}

func TestSearchFindsNamesAfterSymbols(t *testing.T) {
	site, node := demo(t)
	testkit.Check(t, testkit.Must(node.Throne(t.Context()))(t).Launch(t.Context(), devchain.Bob, "Crown & Café", "COPY", 100))
	tab := site.Open(t, "#/")
	for typed, want := range map[string][]string{"makers’ guild": {"$GUILD"}, "crown": {"$CROWN", "$COPY"}, "n & café": {"$COPY"}, "eehi": {"$HIVE"}} {
		tab.Fill("Find a ticker", typed)
		seeListed(tab, "tickers", want...)
		seeListed(tab.Reload(), "tickers", want...)
	}
	tab.Fill("Find a ticker", "no such name")
	tab.See("No ticker matches")
	tab.Fill("Find a ticker", "jewels")
	tab.Enter("Find a ticker")
	tab.Until("the ticker", func() bool { return tab.Route() == "#/t/CROWN" })
}

func TestAPortfolioValuesTokensAndSurvivesAHostileOne(t *testing.T) {
	site, node := demo(t)
	ctx, contracts := t.Context(), testkit.Must(node.Throne(t.Context()))(t)
	tab := site.Open(t, "#/a/"+devchain.Newcomer.Hex())
	tab.SeeIn("tokens", "none of the tokens here")

	for symbol, code := range map[string]string{"OAK": "", "SPIN": "5b5f56", "MUTE": "00"} { // a loop without end, and no answer
		token := testkit.Must(node.Deploy(ctx, devchain.Newcomer, "ThroneToken", "Registered", symbol, devchain.Ether("1000")))(t)
		testkit.Must(contracts.Registry.Send(ctx, devchain.Bob, "registerTicker", devchain.Ticker(symbol), token.Address, devchain.Bob))(t)
		if code != "" {
			testkit.Check(t, node.SetCode(ctx, token.Address, common.FromHex(code)))
		}
	}
	testkit.Check(t, contracts.Launch(ctx, devchain.Bob, "After them", "LATE", 100))
	total := new(big.Int)
	var figures []string
	for symbol, eth := range map[string]string{"OTTER": "0.02", "LATE": "0.01"} {
		testkit.Check(t, contracts.Buy(ctx, devchain.Newcomer, symbol, devchain.Ether(eth)))
		ticker := testkit.Must(throne.ReadTicker(ctx, tab.App.Chain, site.Deployment, symbol, devchain.Newcomer))(t)
		value := worth(ticker, ticker.Viewer.TokenBalance.ToBig())
		figures = append(figures, shortETH(value), amount.Short(ticker.Viewer.TokenBalance, 18)+" "+symbol)
		total.Add(total, value)
	}
	tab.Refresh()
	seeListed(tab, "tokens", "$OTTER", "$LATE", "$OAK")
	tab.SeeIn("tokens", append(figures, "No pool yet", "2 unvetted tokens that gave no balance")...)
	tab.SeeIn("totals", shortETH(total), "Without the unvetted ones")
}

func TestPaybackFollowsTheChosenPeriod(t *testing.T) {
	site, node := demo(t)
	contracts := testkit.Must(node.Throne(t.Context()))(t)
	testkit.Check(t, contracts.Launch(t.Context(), devchain.Bob, "Fresh", "FRESH", 100))
	tab := site.Open(t, "#/t/FRESH")
	tab.SeeIn("payback", "Too early to say")
	testkit.Check(t, contracts.Buy(t.Context(), devchain.Bob, "FRESH", devchain.Ether("1")))
	testkit.Check(t, node.Skip(t.Context(), 3*devchain.Day))
	tab.Refresh()

	ticker := storedTicker(t, tab, "FRESH")
	seconds := new(big.Int).Mul(devchain.Ether("0.05"), new(big.Int).SetUint64(ticker.Head.Time-ticker.Info.ReignStart))
	seconds.Quo(seconds, worth(ticker, ticker.TokenFees.Accrued.ToBig()))
	tab.SeeIn("payback", text.Duration(seconds.Uint64()), "History, not a forecast", "this reign, with tokens at today's price")
	tab.Click("Last day")
	tab.SeeIn("payback", "Never", "the last day has earned too little")
}
