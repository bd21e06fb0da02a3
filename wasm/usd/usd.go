// Package usd puts dollars beside ETH, by the Chainlink feed that deployment.json names. It gives only text, so
// that no dollar figure can become an input to a transaction.
package usd

import (
	"context"
	"strings"

	"github.com/holiman/uint256"

	"throne/internal/bind/feed"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
)

const (
	// maxAge is the feed's heartbeat of a day, and an hour for the update to arrive.
	maxAge = 25 * 3600
	// maxDecimals is the most that a Chainlink feed has.
	maxDecimals = 18
)

// A Rate is the price of an ether at one block. The zero Rate is unknown, and writes every amount as "".
type Rate struct {
	answer, scale uint256.Int
}

// Ask adds the feed's two calls to a page's batch, which they cannot fail. Without a feed they go to the zero
// address, so that the page's reply has one shape on every deployment.
func Ask(b *chain.Batch, file *deployment.File) { ask(b, file) }

func ask(b *chain.Batch, file *deployment.File) (chain.Result[uint8], chain.Result[feed.LatestRoundDataResult]) {
	contract := feed.At(file.EthUSDFeed)
	return chain.AddGained(b, contract.Decimals()), chain.AddGained(b, contract.LatestRoundData())
}

// Recorded is the rate in a snapshot whose read included Ask, and otherwise unknown.
func Recorded(snapshot *chain.Recording, file *deployment.File) Rate {
	var b chain.Batch
	decimalsCall, roundCall := ask(&b, file)
	head, _ := snapshot.Read(context.Background(), &b) // neither call can fail it
	decimals, decimalsErr := decimalsCall.Get()
	round, roundErr := roundCall.Get()
	updated := round.UpdatedAt.Uint64()
	fresh := round.UpdatedAt.IsUint64() && updated <= head.Time && head.Time-updated <= maxAge
	if decimalsErr != nil || roundErr != nil || !fresh || round.Answer.Sign() <= 0 || decimals > maxDecimals {
		return Rate{}
	}
	scale, _ := amount.Pow10(decimals)
	return Rate{round.Answer.Bits, scale}
}

// Known reports whether the feed gave a fresh price.
func (r Rate) Known() bool { return !r.answer.IsZero() }

// Amount writes what some wei are worth, rounded down: "<$0.01", "$12.30", "$12,345", "$1.23M".
func (r Rate) Amount(wei uint256.Int) string {
	worth, err := amount.MulDivDown(wei, r.answer, r.scale)
	if err != nil {
		return ""
	}
	cents, _ := amount.DivDown(worth, amount.New(1e16))
	digits := cents.Dec()
	switch {
	case wei.IsZero():
		return "$0"
	case cents.IsZero():
		return "<$0.01"
	case cents.LtUint64(1000_00):
		digits = strings.Repeat("0", max(3-len(digits), 0)) + digits
		return "$" + digits[:len(digits)-2] + "." + digits[len(digits)-2:]
	case cents.LtUint64(1_000_000_00):
		return "$" + strings.TrimSuffix(amount.Grouped(digits[:len(digits)-2]), ".00")
	}
	return "$" + amount.Short(cents, 2)
}

// Price writes the price of one token, which is given in ETH with amount.PriceDecimals: "$0.00007233".
func (r Rate) Price(price uint256.Int) string {
	worth, err := amount.MulDivDown(price, r.answer, r.scale)
	if err != nil {
		return ""
	}
	return "$" + amount.Price(worth, amount.PriceDecimals)
}
