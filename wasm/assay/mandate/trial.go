package mandate

import (
	"cmp"
	"math/big"
	"strings"

	"throne/wasm/assay/reading"
	"throne/wasm/assay/rules"
)

// What a trial takes where the finding cites nothing.
const (
	trialTokens     = 10
	trialSharePrice = 100
	tokenDecimals   = 18
	feedDecimals    = 8
)

// A trial is a made-up holding of a finding's token, on which a formula is tried.
type trial struct {
	inputs map[Input]*big.Rat
	right  map[Kind]*big.Rat
}

// newTrial needs a sound multiplier. Its quote is the feed's price of a share: a recorded quote differs from that by
// spread and timing, which would fail a correct formula.
func newTrial(r *reading.Reading) trial {
	multiplier := new(big.Rat).SetInt(r.Token.Multiplier.ToBig())
	m, tokens := over(multiplier, pow10(rules.MultiplierDecimals)), big.NewRat(trialTokens, 1)

	feedUnit := pow10(uint64(*cmp.Or(r.Feed.Decimals, new(uint8(feedDecimals)))))
	price := times(big.NewRat(trialSharePrice, 1), m)
	if r.Feed.AnswerFault() == "" {
		price = over(new(big.Rat).SetInt(r.Feed.Round.Answer.Bits.ToBig()), feedUnit)
	}
	tokenUnit := pow10(uint64(*cmp.Or(r.Token.Decimals, new(uint8(tokenDecimals)))))
	return trial{
		inputs: map[Input]*big.Rat{
			Balance: times(tokens, tokenUnit), Multiplier: multiplier, Feed: times(price, feedUnit), Quote: over(price, m),
		},
		right: map[Kind]*big.Rat{
			Shares: times(tokens, m), Value: times(tokens, price), TokenPrice: price, SharePrice: over(price, m), Premium: new(big.Rat),
		},
	}
}

// describe says what the figures are of.
func (t trial) describe() string {
	return "for a trial holding of 10 tokens, whose share count is " + *figure(t.right[Shares]) + ", at $" + *figure(t.right[TokenPrice]) + " a token"
}

func pow10(n uint64) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), new(big.Int).SetUint64(n), nil))
}

// figure writes a fraction to at most 18 places. Comparisons use the fraction itself.
func figure(r *big.Rat) *string {
	return new(strings.TrimSuffix(strings.TrimRight(r.FloatString(18), "0"), "."))
}
