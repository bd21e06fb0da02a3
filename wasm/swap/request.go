package swap

import (
	"cmp"
	"errors"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

// The defaults and bounds of a Request.
const (
	DefaultSlippageBps = 50
	DefaultMinutes     = 20

	maxSlippageBps = 5000
	maxMinutes     = 24 * 60
)

// A Request is a trade as a person states it.
type Request struct {
	Sell bool
	// ExactOut makes Amount what they get instead of what they pay.
	ExactOut bool
	Amount   uint256.Int
	// SlippageBps is how much worse than the quote the trade may turn out.
	SlippageBps uint64
	// Minutes is how long the signed trade stays valid.
	Minutes uint64
}

func (r *Request) validate() error {
	return cmp.Or(checkSlippage(r.SlippageBps), checkMinutes(r.Minutes))
}

// ParseSlippage reads a slippage limit in percent, as basis points. Blank means the default.
func ParseSlippage(s string) (uint64, error) {
	bps, err := amount.ParsePercent(s)
	if errors.Is(err, amount.ErrEmpty) {
		return DefaultSlippageBps, nil
	}
	return bps, cmp.Or(err, checkSlippage(bps))
}

// ParseMinutes reads how long a trade stays valid. Blank means the default.
func ParseMinutes(s string) (uint64, error) {
	parsed, err := amount.Parse(s, 0, "minutes", "min")
	if errors.Is(err, amount.ErrEmpty) {
		return DefaultMinutes, nil
	}
	minutes := amount.Min(parsed, amount.New(maxMinutes+1))[0]
	return minutes, cmp.Or(err, checkMinutes(minutes))
}

func checkSlippage(bps uint64) error {
	if bps > maxSlippageBps {
		return errors.New("slippage can be at most 50%")
	}
	return nil
}

func checkMinutes(minutes uint64) error {
	if minutes == 0 || minutes > maxMinutes {
		return errors.New("the deadline must be from 1 to 1440 minutes")
	}
	return nil
}
