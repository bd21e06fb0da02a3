package pages

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/pagetest"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
)

// behindProxy puts the stand-in for the public RPC between a site and its node.
func behindProxy(t *testing.T, site *pagetest.Site, node *devchain.Chain) *rpcdouble.Proxy {
	proxy, file := rpcdouble.Start(t, node.URL), node.Deployment
	file.RPCURLs, site.Deployment = []string{proxy.URL}, &file
	return proxy
}

func TestTheMarketFollowsTradesAndReadsNoLogsWithoutOne(t *testing.T) {
	site, node := demo(t)
	proxy, ctx := behindProxy(t, &site, node), t.Context()
	tab := site.Open(t, "#/t/ACORN")
	tab.See("0.0₇1001 ETH", "$0.00003125", "0% in 24 h", "Market cap 10.0", "Volume, 24 h 0 ETH", "Locked liquidity 0 ETH", "Nobody has traded it yet.")
	tab.Click("0.0₇1001")
	tab.See("0.00000001001")

	testkit.Check(t, testkit.Must(node.Throne(ctx))(t).Buy(ctx, devchain.Alice, "ACORN", devchain.Ether("1")))
	tab.Refresh()
	tab.See("+20.9", "Volume, 24 h 1 ETH $3,120", "1 trade for 1 ETH.")
	tab.SeeIn("trades", "Just now Buy", "1 ETH$3,120")

	proxy.Reset()
	testkit.Check(t, node.Skip(ctx, 2*devchain.Day))
	tab.Refresh()
	tab.See("0% in 24 h", "Volume, 24 h 0 ETH", "No trades.", "2 d ago")
	if slices.ContainsFunc(proxy.Requests(), func(r rpcdouble.Request) bool { return r.Has("eth_getLogs") }) {
		t.Error("a refresh without a trade read logs")
	}

	feed := testkit.Must(node.At(ctx, "StandInFeed", node.Deployment.EthUSDFeed))(t)
	testkit.Must(feed.Send(ctx, devchain.Operator, "set", "ETH / USD", big.NewInt(3_120e8), big.NewInt(2*devchain.Day)))(t)
	tab.Refresh()
	tab.SeeNo("$0.0000")
	tab.SeeNo("$3,120")
}

func TestTheChartsSliderTellsOfEachDethroning(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/CROWN")
	tab.See("% in 24 h")
	tab.Click("All")
	tab.SeeIn("chart", "Since the launch", " trades for ")
	var reigns []string
	for point := range testkit.Must(strconv.Atoi(tab.Value("Moment on the chart")))(t) {
		tab.Fill("Moment on the chart", strconv.Itoa(point))
		if _, rest, found := strings.Cut(tab.Text("chart"), "Dethroned: reign "); found {
			reigns = append(reigns, rest[:1])
		}
	}
	if !slices.Equal(reigns, []string{"2", "3", "4"}) {
		t.Errorf("it told of the reigns %v", reigns)
	}
}

func TestHistoryThatCannotBeReadIsNamedAndNeverZero(t *testing.T) {
	site, node := demo(t)
	proxy, limits := behindProxy(t, &site, node), rpcdouble.PublicLimits
	proxy.Fail(rpcdouble.EmptyLogs)
	tab := site.Open(t, "#/t/CROWN")
	tab.See("No history of this period has been read.", "so some are missing", "Volume, 24 h Not read", "The trades have not been read.")
	tab.SeeNo("in 24 h")

	limits.LogSpan = 5
	proxy.SetLimits(limits)
	proxy.Heal()
	tab.Click("Read more history")
	tab.See("History before ", "Volume, 24 h Not read")
	tab.Until("the day to be whole", func() bool {
		if tab.Enabled("Read more history") {
			tab.Click("Read more history")
		}
		return strings.Contains(tab.Text(""), "% in 24 h")
	})
	tab.SeeNo("is missing")
}
