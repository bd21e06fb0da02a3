// Package census reads every ticker's token, for what no contract keeps an index of: names, rankings and balances.
package census

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/swap"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

const (
	// callsPerChunk keeps an eth_call under 25 million gas even if every token burns all that it is given.
	callsPerChunk = 2
)

// A Token is the little that is kept of a ticker.
type Token struct {
	Symbol string
	// Name is as the token gives it, and so untrusted.
	Name              string
	Asset             swap.Asset
	Launched, HasPool bool
	// Supply is nil if the token does not say.
	Supply             *uint256.Int
	FeesETH, FeesToken uint256.Int
	// Deadline is that of the ticker's live challenge, or zero.
	Deadline uint64
}

// TokenOf takes a Token from a line of the directory.
func TokenOf(row *lens.TickerRow) Token {
	t := Token{
		Symbol: row.Info.Symbol, Name: row.Token.Name, Asset: throne.AssetOf(&row.Info, &row.Token),
		Launched: row.Launched, HasPool: row.HasPool, FeesETH: row.AccruedEth, FeesToken: row.AccruedToken,
	}
	if row.Token.TotalSupplyOk {
		t.Supply = row.Token.TotalSupply.Clone()
	}
	if row.LatestChallenge.Status == throne.StatusLive {
		t.Deadline = row.LatestChallenge.Deadline
	}
	return t
}

// A Census holds the tokens that have been read, so that each is read once, and an interrupted read goes on where it
// stopped. The zero value has read nothing. It is safe for concurrent use.
type Census struct {
	mu     sync.Mutex
	tokens []Token
	since  uint64 // the time of the oldest reading
}

// Progress is told how many of the tickers have been read.
type Progress func(read, total int)

// Read returns every token, oldest first, and the chain's time. It takes one request, and one more for each 800 tickers
// that it lacks beyond the first hundred. Fees and deadlines are as they were when a token was first read: see Expire.
// progress may be nil.
func (c *Census) Read(ctx context.Context, r chain.Reader, file *deployment.File, progress Progress) (tokens []Token, now uint64, err error) {
	view, tokens := lens.At(file.Lens), c.known()
	var state lens.Context
	for head := (chain.Head{}); head.Number == 0 || uint64(len(tokens)) < state.TickerCount; {
		batch, calls := chain.Batch{Block: head.Number, ChunkSize: callsPerChunk}, callsPerChunk*chain.MaxCalls
		if head.Number == 0 {
			batch.ChunkSize, calls = 0, callsPerChunk
			chain.Into(&batch, &state, view.Context())
		} else {
			calls = min(calls, (int(state.TickerCount)-len(tokens)+throne.MaxRows-1)/throne.MaxRows)
		}
		pages := make([][]lens.TickerRow, calls)
		for i := range pages {
			chain.Into(&batch, &pages[i], view.Tickers(amount.New(uint64(len(tokens)+i*throne.MaxRows)), amount.New(throne.MaxRows), false))
		}
		if head, err = r.Read(ctx, &batch); err != nil {
			return nil, 0, err
		}
		if len(pages[0]) == 0 && uint64(len(tokens)) < state.TickerCount {
			return nil, 0, errors.New("the lens lists fewer tickers than it counts: check the addresses in deployment.json")
		}
		tokens = slices.Clip(tokens) // others may hold the list so far
		for _, page := range pages {
			for i := range page {
				tokens = append(tokens, TokenOf(&page[i]))
			}
		}
		if c.keep(tokens, head.Time); progress != nil {
			progress(len(tokens), int(state.TickerCount))
		}
	}
	return tokens, state.Time, nil
}

// Expire forgets tokens whose figures are too old to rank by. The dearer they are to read again, the longer they last:
// a second for each sixteen.
func (c *Census) Expire(now uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now >= c.since+uint64(len(c.tokens)/16) {
		c.tokens = nil
	}
}

func (c *Census) known() []Token {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.tokens
}

func (c *Census) keep(tokens []Token, now uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.tokens) == 0 {
		c.since = now
	}
	if len(tokens) > len(c.tokens) { // or else another read is further on
		c.tokens = tokens
	}
}
