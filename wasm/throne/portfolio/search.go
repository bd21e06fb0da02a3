package portfolio

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/factory"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/coalition"
)

// MaxFound is the most thrones, stakes or coalitions that Search keeps, so that reading them fits one call.
const MaxFound = 100

// Frontier is how far the tickers, the challenges and the coalitions have been searched.
type Frontier struct {
	NextTicker, Tickers uint64
	NextChallenge       uint64 // counts down; zero at the end
	NextCoalition       uint64 // likewise
}

// Done reports whether nothing is left to search.
func (f Frontier) Done() bool {
	return f.NextTicker >= f.Tickers && f.NextChallenge == 0 && f.NextCoalition == 0
}

// Found names what Search came across.
type Found struct {
	// Overflow means that there was more than MaxFound of a kind.
	Overflow bool

	tickers    []common.Hash
	tokens     []common.Address // of those tickers
	challenges []uint64
	coalitions []common.Address
}

// Search looks through what Read left out, one request for each 400 tickers.
func Search(ctx context.Context, r chain.Reader, file *deployment.File, wallet common.Address, at Frontier) (found Found, err error) {
	view := lens.At(file.Lens)
	for !at.Done() {
		var (
			batch  chain.Batch
			held   lens.HoldingsResult
			bets   lens.StakesResult
			joined factory.MembershipsResult
		)
		chain.Into(&batch, &held, view.Holdings(wallet, amount.New(at.NextTicker), amount.New(tickersPerScan)))
		if at.NextChallenge != 0 {
			chain.Into(&batch, &bets, view.Stakes(wallet, amount.New(at.NextChallenge), amount.New(challengesPerScan)))
		}
		if at.NextCoalition != 0 {
			chain.Into(&batch, &joined, memberships(file, wallet, at.NextCoalition))
		}
		if _, err := r.Read(ctx, &batch); err != nil {
			return Found{}, err
		}
		for i := range held.Rows {
			if info := &held.Rows[i].Row.Info; found.admit(len(found.tickers)) {
				found.tickers, found.tokens = append(found.tickers, info.Ticker), append(found.tokens, info.Token)
			}
		}
		for i := range bets.Rows {
			if row := &bets.Rows[i]; throne.Unclaimed(row) && found.admit(len(found.challenges)) {
				found.challenges = append(found.challenges, row.Info.ID)
			}
		}
		for i := range joined.Rows {
			if row := (coalition.Row{CoalitionRow: joined.Rows[i], Viewer: wallet}); row.Matters() && found.admit(len(found.coalitions)) {
				found.coalitions = append(found.coalitions, row.Coalition)
			}
		}
		at.NextTicker, at.NextChallenge, at.NextCoalition = held.Next.Uint64(), bets.NextID.Uint64(), joined.Next.Uint64()
	}
	return found, nil
}

func (f *Found) admit(kept int) bool {
	f.Overflow = f.Overflow || kept == MaxFound
	return kept < MaxFound
}
