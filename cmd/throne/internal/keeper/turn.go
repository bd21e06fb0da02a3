package keeper

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne/bind/lens"
)

// A turn is the choice of one transaction, from the chain at one block.
type turn struct {
	*Keeper
	head chain.Head
	// now is later than the head's time while the chain makes no blocks.
	now    uint64
	sender chain.Sender
	// pending is the last that was signed with the sender's nonce, or nil.
	pending *entry

	tickers map[string]*lens.TickerPage
	staked  map[uint64]*lens.ChallengeRow // the challenges of the journal's stakes
}

// look reads the chain, and brings the journal up to date with it.
func (k *Keeper) look(ctx context.Context) (*turn, error) {
	t := &turn{Keeper: k, tickers: map[string]*lens.TickerPage{}, staked: map[uint64]*lens.ChallengeRow{}}
	if err := t.read(ctx); err != nil {
		return nil, err
	}
	settled, err := t.settleOutcomes(ctx)
	if err != nil {
		return nil, err
	}
	if settled {
		k.searchAt = 0
	}
	if folded, forgot, bound := t.foldStakes(), t.forgetChores(), t.bindBudgets(); settled || folded || forgot || bound {
		err = k.Journal.save()
	}
	t.pending = k.Journal.latest(t.sender.Nonce)
	return t, err
}

func (t *turn) read(ctx context.Context) (err error) {
	const pagesPerCall = 16 // each may read a long history of fees
	batch, view, wallet := chain.Batch{ChunkSize: pagesPerCall}, lens.At(t.Deployment.Lens), t.Journal.Wallet
	symbols := slices.Sorted(maps.Keys(t.Budgets))
	if !t.tickersExist {
		symbols = append(symbols, t.Tickers...)
	}
	for _, symbol := range symbols {
		t.tickers[symbol] = new(lens.TickerPage)
		chain.Into(&batch, t.tickers[symbol], view.TickerPage(symbol, wallet, amount.New(1)))
	}
	for _, e := range t.Journal.Transactions {
		if e.Kind == stake && t.staked[e.Challenge] == nil {
			t.staked[e.Challenge] = new(lens.ChallengeRow)
			chain.Into(&batch, t.staked[e.Challenge], view.Challenge(amount.New(e.Challenge), wallet))
		}
	}
	if t.head, err = t.Chain.Read(ctx, &batch); err != nil {
		return err
	}
	for _, symbol := range symbols {
		if !t.tickers[symbol].Registered && !t.tickersExist {
			return fmt.Errorf("%s: %w: check the spelling", symbol, ErrUnknownTicker)
		}
	}
	t.tickersExist, t.now = true, max(t.head.Time, t.Chain.Clock().Deadline(0))
	t.sender, err = t.Chain.Sender(ctx, t.head.Number, wallet)
	return err
}

// settleOutcomes records what has become of each nonce that the chain has used, and takes back what a reorg has undone.
func (t *turn) settleOutcomes(ctx context.Context) (changed bool, err error) {
	for _, e := range t.Journal.Transactions {
		switch used := e.Nonce < t.sender.Nonce; {
		case used && e.Outcome == "":
			if err := t.settleNonce(ctx, e.Nonce); err != nil {
				return changed, err
			}
			changed = true
		case !used && e.Outcome != "":
			if e.Outcome == Confirmed {
				t.say(e.event(Undone, e.Title+": no longer on the chain, which was reorganized or whose RPC is behind."))
			}
			e.Outcome, changed = "", true
		}
	}
	return changed, nil
}

func (t *turn) settleNonce(ctx context.Context, nonce uint64) error {
	mined, outcome, news := t.Journal.latest(nonce), Replaced, "another transaction from the wallet took its place."
	for _, e := range slices.Backward(t.Journal.Transactions) {
		if e.Nonce != nonce {
			continue
		}
		p, err := t.Chain.Progress(ctx, e.Hash, t.Journal.Wallet)
		if err != nil {
			return err
		}
		if p.Receipt != nil {
			mined, outcome, news = e, Confirmed, fmt.Sprintf("confirmed in block %d.", p.Receipt.Block)
			if !p.Receipt.Success {
				outcome, news = Reverted, fmt.Sprintf("reverted in block %d, which cost only its gas.", p.Receipt.Block)
			}
			break
		}
	}
	for _, e := range t.Journal.Transactions {
		if e.Nonce == nonce {
			e.Outcome = Replaced
		}
	}
	mined.Outcome = outcome
	t.say(mined.event(outcome, mined.Title+": "+news))
	return nil
}
