package usd

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/internal/bind/feed"
	"throne/internal/testkit"
	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
)

const now = 1_800_000_000

var file = &deployment.File{EthUSDFeed: common.Address{1}}

func answering(decimals uint64, answer int64, updatedAt uint64) *chain.Recording {
	contract, zero := feed.At(file.EthUSDFeed), abi.Uint64(0)
	return &chain.Recording{Head: chain.Head{Time: now}, Citations: []chain.Citation{
		{To: file.EthUSDFeed, Data: contract.Decimals().Data, Result: abi.Encode(abi.Uint64(decimals))},
		{To: file.EthUSDFeed, Data: contract.LatestRoundData().Data, Result: abi.Encode(zero, abi.Int64(answer), zero, abi.Uint64(updatedAt), zero)},
	}}
}

func TestOnlyAFreshAndSaneAnswerGivesDollars(t *testing.T) {
	reverted, noCode := answering(8, 2500e8, now), answering(8, 2500e8, now)
	reverted.Citations[1].Reverted, noCode.Citations[0].Result = true, nil
	for name, c := range map[string]struct {
		snapshot *chain.Recording
		want     string
	}{
		"fresh":           {answering(8, 2500e8, now), "$2,500"},
		"other decimals":  {answering(2, 2500e2, now), "$2,500"},
		"at the limit":    {answering(8, 2500e8, now-maxAge), "$2,500"},
		"stale":           {answering(8, 2500e8, now-maxAge-1), ""},
		"from the future": {answering(8, 2500e8, now+1), ""},
		"zero":            {answering(8, 0, now), ""},
		"negative":        {answering(8, -1, now), ""},
		"absurd decimals": {answering(200, 2500e8, now), ""},
		"reverted":        {reverted, ""},
		"no contract":     {noCode, ""},
		"not asked":       {&chain.Recording{}, ""},
	} {
		rate := Recorded(c.snapshot, file)
		if got := rate.Amount(amount.New(1e18)); got != c.want || rate.Known() != (got != "") || (rate.Price(amount.New(1)) != "") != rate.Known() {
			t.Errorf("%s: an ether is %q, want %q", name, got, c.want)
		}
	}
}

func TestDollarsAreWrittenAsMoney(t *testing.T) {
	rate := Recorded(answering(8, 2000e8, now), file)
	for eth, want := range map[string]string{
		"0": "$0", "1 wei": "<$0.01", "0.000005": "$0.01", "0.00025": "$0.50", "0.00615": "$12.30", "0.499999": "$999.99",
		"0.5": "$1,000", "499.9999": "$999,999", "500": "$1M", "617.5": "$1.23M",
	} {
		if got := rate.Amount(testkit.Must(amount.ParseETH(eth))(t)); got != want {
			t.Errorf("%s is %q, want %q", eth, got, want)
		}
	}
	if got := rate.Price(testkit.Must(amount.Parse("0.000000024112", amount.PriceDecimals))(t)); got != "$0.00004822" {
		t.Errorf("the price is %q", got)
	}
	if got := rate.Amount(*new(uint256.Int).SetAllOne()); got != "" {
		t.Errorf("an overflow is %q", got)
	}
}
