package parity

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/store"
	"throne/wasm/throne"
	"throne/wasm/throne/income"
)

func TestIncomeOnABusyPoolWithAPrunedNode(t *testing.T) {
	node, ctx := devchain.DemoForTest(t), t.Context()
	contracts, err := node.Throne(ctx)
	testkit.Check(t, err)
	paid := func() *big.Int {
		total, err := devchain.Read[*big.Int](ctx, contracts.Hook, "crownPaid", devchain.Ticker("THRONE"), common.Address{})
		testkit.Check(t, err)
		return total
	}
	testkit.Check(t, contracts.Buy(ctx, devchain.Trader, "THRONE", devchain.Ether("1")))
	testkit.Check(t, node.Skip(ctx, 3*24*3600))
	before := paid()
	for range 20 {
		testkit.Check(t, contracts.Sell(ctx, devchain.Trader, "THRONE", devchain.Ether("100000")))
		testkit.Check(t, node.Skip(ctx, 3000))
	}
	want := new(big.Int).Sub(paid(), before)

	proxy, limits := rpcdouble.Start(t, node.URL), rpcdouble.PublicLimits
	limits.LogResults, limits.StateBlocks = 3, 2
	proxy.SetLimits(limits)
	file := node.Deployment
	file.RPCURLs = []string{proxy.URL}
	client, storage := httprpc.NewClient(file), &store.Memory{}
	ticker, err := throne.ReadTicker(ctx, client, &file, "THRONE", common.Address{})
	testkit.Check(t, err)

	const budget = 4
	exactBeforeWhole := false
	for round, complete := 0, false; !complete; round++ {
		proxy.Reset()
		series := income.Load(storage, income.Day) // each round is a new visit
		testkit.Check(t, series.Extend(ctx, client, file.Hook, ticker, income.Day, budget))
		testkit.Check(t, income.Save(storage, income.Day, &series))
		if requests := len(proxy.Requests()); requests > budget || round > 50 {
			t.Fatalf("round %d made %d requests", round, requests)
		}

		complete = series.Complete
		total, known := series.Total(income.ETH, ticker.EthFees.Accrued)
		if known && total.ToBig().Cmp(want) != 0 {
			t.Fatalf("round %d: the day's total is %s, want %s", round, total.Dec(), want)
		}
		exactBeforeWhole = exactBeforeWhole || known && !complete
		if _, known := series.Total(income.Token, ticker.TokenFees.Accrued); known != complete {
			t.Fatalf("round %d: a currency without logs must be unknown until the scan ends", round)
		}
		if charted := sumOfBars(&series); complete && charted.Cmp(want) != 0 {
			t.Fatalf("the bars add up to %s, want %s", charted, want)
		}
	}
	if !exactBeforeWhole {
		t.Error("the total was not known until the chart was whole")
	}

	for _, bad := range []int{0, 5, 9} {
		proxy.FailNext(append(make([]rpcdouble.Fault, bad), rpcdouble.EmptyLogs)...)
		var series income.Series
		testkit.Check(t, series.Extend(ctx, client, file.Hook, ticker, income.Day, 100))
		if charted := sumOfBars(&series); !series.Complete || charted.Cmp(want) != 0 {
			t.Errorf("with reply %d wrongly empty, the bars add up to %s, want %s", bad, charted, want)
		}
	}
}

func sumOfBars(series *income.Series) *big.Int {
	sum := new(big.Int)
	for _, bucket := range series.Whole() {
		sum.Add(sum, bucket[income.ETH].Earned.ToBig())
	}
	return sum
}
