// Package income reads what a throne earned over a period, from the hook's logs. It needs no old state, so a pruned
// node serves it.
package income

import (
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/store"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/hook"
)

// Period is a stretch of time that ends now.
type Period int

// The periods.
const (
	Day Period = iota
	Week
	Reign
)

// A pool's currencies, as indexes.
const (
	ETH = iota
	Token
)

const (
	hour       = 3600
	maxBuckets = 32
	// blocksPerSecond is the fastest that Robinhood Chain makes blocks. It only guides the search for a period's first.
	blocksPerSecond = 10

	storageKey     = "income" // holds, for each period, the series of the ticker last looked at
	storageVersion = 1
)

// Series is a period's income in equal steps. The zero value has read nothing.
type Series struct {
	Ticker  common.Hash  `json:"ticker"`
	Start   uint64       `json:"start"` // the time at which Buckets[0] begins
	Step    uint64       `json:"step"`  // in seconds
	Buckets []Bucket     `json:"buckets"`
	From    uint64       `json:"from"` // a block from before Start
	Cursor  chain.Cursor `json:"cursor"`
	// Through is the time up to which every log has been read, and Complete whether that is the present.
	Through  uint64 `json:"through"`
	Complete bool   `json:"-"`
}

// Bucket is one step's income in each currency.
type Bucket [2]struct {
	Earned uint256.Int `json:"earned"`
	// Before is the ticker's running total before the step's first swap, if it had one.
	Before uint256.Int `json:"before"`
}

// Load returns the series that Save stored for a period, or an empty one.
func Load(storage store.Store, period Period) (s Series) {
	if store.Load(storage, period.key(), storageVersion, &s) != nil {
		return Series{}
	}
	return s
}

// Save stores a series with its cursor.
func Save(storage store.Store, period Period, s *Series) error {
	return store.Save(storage, period.key(), storageVersion, s)
}

func (p Period) key() string { return storageKey + "/" + [...]string{"day", "week", "reign"}[p] }

// bounds lets a day and a week start on a whole step, so that the buckets of an earlier visit still fit.
func (p Period) bounds(t *throne.Ticker) (start, step uint64) {
	now := t.Head.Time
	if p == Reign {
		start = min(t.Info.ReignStart, now)
		for step = hour; (now-start)/step >= maxBuckets; {
			step *= 2
		}
		return start, step
	}
	step, length := uint64(hour), uint64(24*hour)
	if p == Week {
		step, length = 6*hour, 7*24*hour
	}
	return (max(now, length) - length) / step * step, step
}

// Extend reads on toward the ticker's block, in at most budget requests for logs and a few to find where to start.
// What was read before an error is kept.
func (s *Series) Extend(ctx context.Context, client *chain.Client, hookAddress common.Address, t *throne.Ticker, period Period, budget int) (err error) {
	start, step := period.bounds(t)
	s.Complete = false
	if s.Ticker == t.Info.Ticker && s.Step == step && s.Start <= start && (start == s.Start || start <= s.Through) && (start-s.Start)%step == 0 {
		s.Buckets = s.Buckets[min((start-s.Start)/step, uint64(len(s.Buckets))):]
	} else {
		from, err := blockBefore(ctx, client, t.Head, start)
		if *s = (Series{}); err != nil {
			return err
		}
		s.Ticker, s.Step, s.From = t.Info.Ticker, step, from
	}
	buckets := make([]Bucket, (t.Head.Time-start)/step+1)
	copy(buckets, s.Buckets)
	s.Start, s.Buckets = start, buckets

	f := chain.Follower{
		Client: client, Cursor: &s.Cursor, To: t.Head.Number,
		Filter: chain.Filter{Address: hookAddress, From: s.From, Topics: [][]common.Hash{{hook.CrownAccruedTopic}, {t.Info.Ticker}}},
		Take:   s.take,
		Reset:  func() { s.Buckets, s.Through = make([]Bucket, len(s.Buckets)), 0 },
	}
	_, err = f.Run(ctx, budget)
	if s.Complete = f.Done(); s.Complete {
		s.Through = t.Head.Time
	}
	return err
}

func (s *Series) take(page chain.Page) error {
	next := Series{Start: s.Start, Step: s.Step, Through: s.Through, Buckets: slices.Clone(s.Buckets)}
	for i := range page.Logs {
		event, err := hook.DecodeCrownAccruedEvent(page.Logs[i].Log)
		if err == nil {
			err = next.add(&event)
		}
		if err != nil {
			return err
		}
	}
	s.Buckets, s.Through = next.Buckets, next.Through
	return nil
}

func (s *Series) add(event *hook.CrownAccruedEvent) (err error) {
	if s.Through = event.Time; event.Time < s.Start {
		return nil
	}
	at, currency := (event.Time-s.Start)/s.Step, ETH
	if at >= uint64(len(s.Buckets)) {
		return errors.New("the node sent a log from the future: try another RPC")
	}
	if event.Currency != (common.Address{}) {
		currency = Token
	}
	before := amount.SubOrZero(event.Total, event.Amount)
	if reached, known := s.reached(currency); known && reached != before {
		return chain.ErrMissing
	}
	bucket := &s.Buckets[at][currency]
	if bucket.Earned.IsZero() {
		bucket.Before = before
	}
	bucket.Earned, err = amount.Add(bucket.Earned, event.Amount)
	return err
}

// reached is the ticker's running total after the last log that was read, which the next must go on from.
func (s *Series) reached(currency int) (total uint256.Int, known bool) {
	for i := range slices.Backward(s.Buckets) {
		if bucket := &s.Buckets[i][currency]; !bucket.Earned.IsZero() {
			total, err := amount.Add(bucket.Before, bucket.Earned)
			return total, err == nil
		}
	}
	return total, false
}

// Total is the period's income in a currency, given the ticker's running total at its end. Each log carries
// that total, so the period's first is enough: a busy pool has an exact total long before its chart is whole.
func (s *Series) Total(currency int, accrued uint256.Int) (total uint256.Int, known bool) {
	for i := range s.Buckets {
		if bucket := &s.Buckets[i][currency]; !bucket.Earned.IsZero() {
			return amount.SubOrZero(accrued, bucket.Before), true
		}
	}
	return total, s.Complete
}

// Whole returns the buckets whose logs have all been read. The last step of a complete series is still running.
func (s *Series) Whole() []Bucket {
	if s.Complete || len(s.Buckets) == 0 {
		return s.Buckets
	}
	return s.Buckets[:min((max(s.Through, s.Start)-s.Start)/s.Step, uint64(len(s.Buckets)))]
}

// blockBefore returns a block that is older than a time. Each miss goes four times as far back.
func blockBefore(ctx context.Context, client *chain.Client, head chain.Head, time uint64) (uint64, error) {
	for back := (head.Time - time + 1) * blocksPerSecond; back < head.Number; back *= 4 {
		header, err := client.Header(ctx, head.Number-back)
		if err != nil || header.Time < time {
			return header.Number, err
		}
	}
	return 0, nil
}
