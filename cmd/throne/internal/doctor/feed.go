package doctor

import (
	"context"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/assay/bind/feed"
	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/usd"
)

const nameTheFeed = "Set ethUsdFeed to Chainlink's ETH / USD feed on this chain, or remove it."

// checkFeed reads the price as the site does, and also the description, which the site takes on trust.
func (d *Doctor) checkFeed(ctx context.Context, client *chain.Client) []Check {
	if d.File.EthUSDFeed == (common.Address{}) {
		return []Check{warn("Add ethUsdFeed, if Chainlink has one on this chain.", "the file names no ETH / USD feed, so the site shows no dollars")}
	}
	var (
		b           chain.Batch
		description string
		round       feed.LatestRoundDataResult
	)
	chain.Into(&b, &description, feed.At(d.File.EthUSDFeed).Description())
	chain.Into(&b, &round, feed.At(d.File.EthUSDFeed).LatestRoundData())
	usd.Ask(&b, d.File)
	snapshot := chain.Recorder{Source: client}
	head, err := snapshot.Read(ctx, &b)
	if err != nil {
		return []Check{unread(nameTheFeed, err)}
	}
	age := text.Duration(head.Time - min(head.Time, round.UpdatedAt.Uint64()))
	switch rate := usd.Recorded(&snapshot.Recording, d.File); {
	case strings.ReplaceAll(description, " ", "") != "ETH/USD":
		return []Check{fail(nameTheFeed, "ethUsdFeed prices %q, so every dollar figure would be wrong", text.Safe(description, 40))}
	case !rate.Known():
		return []Check{fail(nameTheFeed, "its last round, %s old, gives no usable price, so the site shows no dollars", age)}
	default:
		return []Check{pass("1 ETH is %s, as of %s ago", rate.Amount(amount.New(1e18)), age)}
	}
}
