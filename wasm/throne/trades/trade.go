// Package trades reads a ticker's market from logs, with no indexer: its latest trades, and its price and volume over time.
package trades

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/swap"
	"throne/wasm/swap/bind/poolmanager"
	"throne/wasm/throne/bind/hook"
	"throne/wasm/throne/bind/lens"
)

// A Trade is one swap. Its amounts are what the trader paid and received, the throne's fee included.
type Trade struct {
	Time   uint64      `json:"time"`
	Buy    bool        `json:"buy"`
	ETH    uint256.Int `json:"eth"`
	Token  uint256.Int `json:"token"`
	TxHash common.Hash `json:"txHash"`
	Block  uint64      `json:"block"`
	Index  uint64      `json:"index"` // of its log within the block
}

// A fill is a trade with the square-root price that it left behind.
type fill struct {
	Trade
	price uint256.Int
}

// totals are a ticker's fees so far, in ETH and in its token. Every fee's log carries one, so a missing log shows.
type totals [2]uint256.Int

func totalsOf(page *lens.TickerPage) totals {
	return totals{page.EthFees.Accrued, page.TokenFees.Accrued}
}

// A stretch is the trades of a range of blocks, oldest first.
type stretch struct {
	fills []fill
	// before and after are the totals at its ends, in each currency that it has a fee in.
	before, after totals
}

// join makes trades of the PoolManager's logs, which have the price but neither the time nor the fee, and the hook's,
// which have those. The hook logs a fee right after its swap, unless it rounds to nothing.
func join(swaps, fees []chain.Log, locked *lens.LockedLiquidity) (s stretch, err error) {
	lowest, highest := swap.SqrtPriceAt(locked.TickLower), swap.SqrtPriceAt(locked.TickUpper)
	s.fills = make([]fill, 0, len(swaps))
	for i := range swaps {
		log := &swaps[i]
		event, err := poolmanager.DecodeSwapEvent(log.Log)
		if err != nil {
			return s, err
		}
		f := fill{price: event.SqrtPriceX96, Trade: Trade{
			Buy: event.Amount0.Sign() < 0 || event.Amount1.Sign() > 0, ETH: event.Amount0.Abs(), Token: event.Amount1.Abs(),
			TxHash: log.TxHash, Block: log.Block, Index: log.Index,
		}}
		if event.Liquidity.IsZero() { // beyond all liquidity, anyone can move the price for nothing
			f.price = amount.Min(amount.Max(f.price, lowest), highest)
		}
		if len(fees) > 0 && follows(&fees[0], log) && (i+1 == len(swaps) || !follows(&fees[0], &swaps[i+1])) {
			if err := s.charge(&f, &fees[0]); err != nil {
				return s, err
			}
			fees = fees[1:]
		}
		if !f.ETH.IsZero() || !f.Token.IsZero() {
			s.fills = append(s.fills, f)
		}
	}
	if len(fees) > 0 {
		return s, chain.ErrMissing
	}
	return s, nil
}

func follows(fee, swapped *chain.Log) bool {
	return fee.Block == swapped.Block && fee.TxHash == swapped.TxHash && fee.Index > swapped.Index
}

// charge adds a fee to what was paid, or takes it from what was received.
func (s *stretch) charge(f *fill, log *chain.Log) error {
	fee, err := hook.DecodeCrownAccruedEvent(log.Log)
	if err != nil {
		return err
	}
	currency, side, paid := 0, &f.ETH, f.Buy
	if fee.Currency != (common.Address{}) {
		currency, side, paid = 1, &f.Token, !f.Buy
	}
	if before := amount.SubOrZero(fee.Total, fee.Amount); s.after[currency].IsZero() {
		s.before[currency] = before
	} else if before != s.after[currency] {
		return chain.ErrMissing
	}
	s.after[currency], f.Time = fee.Total, fee.Time
	if paid {
		*side, err = amount.Add(*side, fee.Amount)
	} else {
		*side, err = amount.Sub(*side, fee.Amount)
	}
	return err
}

// cross returns the totals at the far end of a stretch, given those at its near end. ok is false if its fees do not go on from them.
func (s *stretch) cross(near totals, backwards bool) (far totals, ok bool) {
	from, to := s.before, s.after
	if backwards {
		from, to = to, from
	}
	for currency := range near {
		if s.after[currency].IsZero() {
			continue
		}
		if from[currency] != near[currency] {
			return far, false
		}
		near[currency] = to[currency]
	}
	return near, true
}
