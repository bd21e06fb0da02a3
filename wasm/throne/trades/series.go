package trades

import (
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
	"throne/wasm/store"
	"throne/wasm/throne"
)

const (
	storageVersion = 1
	// storageSlots bounds what is stored. Tickers that share a slot only cost each other a fresh read.
	storageSlots = 6
)

// A Series is what has been read of a pool: one unbroken range of blocks. Its size has a bound that does not depend on
// the number of trades. A copy is not changed by further reading.
type Series struct {
	Pool   common.Hash  `json:"pool"`
	Cursor chain.Cursor `json:"cursor"`
	// Every trade after Since and up to Through has been read. Through is zero before the first read.
	Since   uint64 `json:"since"`
	Through uint64 `json:"through"`
	// Whole means that nothing happened before Since.
	Whole bool `json:"whole,omitzero"`
	// Estimated means that the times of some trades, though of none in Latest, come from their block numbers.
	Estimated bool `json:"estimated,omitzero"`
	// Latest is newest first.
	Latest []Trade `json:"latest"`

	Tiers [4]tier `json:"tiers"`
	// The fee totals at each end, and the pool's square-root price when reading last caught up.
	Oldest totals      `json:"oldest"`
	Newest totals      `json:"newest"`
	Price  uint256.Int `json:"price"`
	// Pageful is about how many blocks hold pageTrades.
	Pageful uint64 `json:"pageful"`
}

// New returns a series that has read nothing.
func New(t *throne.Ticker) Series {
	return Series{Pool: t.Pool.ID, Tiers: newTiers(), Oldest: totalsOf(&t.TickerPage), Newest: totalsOf(&t.TickerPage), Pageful: firstSpan}
}

// Load returns the ticker's series as Save stored it, or a new one.
func Load(storage store.Store, t *throne.Ticker) (s Series) {
	if store.Load(storage, storageKey(t), storageVersion, &s) != nil || s.Pool != t.Pool.ID || !s.sound() {
		return New(t)
	}
	return s
}

// Save stores a series with its cursor.
func Save(storage store.Store, t *throne.Ticker, s *Series) error {
	return store.Save(storage, storageKey(t), storageVersion, s)
}

func storageKey(t *throne.Ticker) string {
	return "market/" + strconv.FormatUint(t.Info.Index%storageSlots, 10)
}

// sound refuses what damaged storage could hold.
func (s *Series) sound() bool {
	fresh := newTiers()
	return s.Through != 0 && s.Pageful != 0 && slices.EqualFunc(s.Tiers[:], fresh[:], func(got, want tier) bool {
		return got.Length == want.Length && (got.Step == want.Step || want.Length == 0 && got.Step > want.Step && got.Step < 1<<32)
	})
}

// Confirm brings the series up to a snapshot without a request, if that shows no trade since. It reports whether it did.
func (s *Series) Confirm(t *throne.Ticker) bool {
	unchanged := s.Through != 0 && s.Newest == totalsOf(&t.TickerPage) && s.Price == t.Pool.SqrtPriceX96
	if unchanged {
		s.Through = max(s.Through, t.Head.Time)
	}
	return unchanged
}

// add puts in a stretch that lies before all others, or after them.
func (s *Series) add(fills []fill, older bool, listed int, now uint64) {
	var candles [2][]candle
	var trades [2][]Trade
	end := 1
	if older {
		end = 0
	}
	for i := range fills {
		candles[end] = append(candles[end], candleOf(&fills[i]))
		if i < listed {
			trades[end] = append(trades[end], fills[len(fills)-1-i].Trade)
		}
	}
	for i := range s.Tiers {
		s.Tiers[i] = s.Tiers[i].with(candles[0], candles[1], now)
	}
	s.Latest = slices.Concat(trades[1], s.Latest, trades[0])
	s.Latest = s.Latest[:min(len(s.Latest), listed)]
}

// registered is when the ticker's first reign began, before which it had no pool. It is zero if the snapshot does not go back so far.
func registered(t *throne.Ticker) uint64 {
	if first := &t.Reigns[len(t.Reigns)-1]; first.Index == 0 {
		return first.Reign.From
	}
	return 0
}
