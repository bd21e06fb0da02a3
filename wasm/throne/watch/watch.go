package watch

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/stakers"
)

// StateVersion is the format of State.
const StateVersion = 1

// logBudget is the most requests for one challenge's logs in one poll. The next poll goes on from there.
const logBudget = 20

// State is what a watcher must remember across a restart.
type State struct {
	Version  int                  `json:"version"`
	ChainID  uint64               `json:"chainId"`
	Registry common.Address       `json:"registry"`
	Tickers  map[string]*Progress `json:"tickers"`
}

// Progress is how far a ticker has been reported.
type Progress struct {
	// Through is the last challenge whose every event was delivered.
	Through uint64 `json:"through"`
	// Delivered are the events of the challenge after it.
	Delivered []string `json:"delivered"`
}

// NewState returns the state of a watcher that has not run.
func NewState(file *deployment.File) *State {
	return &State{Version: StateVersion, ChainID: file.ChainID, Registry: file.Registry, Tickers: map[string]*Progress{}}
}

// Check is why a stored state cannot be used with a deployment, or nil.
func (s *State) Check(file *deployment.File) error {
	switch {
	case s.Version != StateVersion || s.Tickers == nil:
		return fmt.Errorf("it is not a watcher's state of version %d", StateVersion)
	case s.ChainID != file.ChainID || s.Registry != file.Registry:
		return errors.New("it belongs to another chain or registry")
	}
	return nil
}

// Watcher polls tickers. It only reads the chain.
type Watcher struct {
	Chain      *chain.Client
	Deployment *deployment.File
	State      *State
	// Near is how many seconds before the close of staking to warn.
	Near uint64
	// Deliver passes an event on. After an error the event is offered again at the next poll.
	Deliver func(context.Context, Event) error
	// Save stores State. It runs after each change.
	Save func(*State) error

	ledgers map[uint64]*stakers.Ledger
}

// Poll delivers what is new on these tickers. A ticker seen for the first time starts with its live challenge, if any.
func (w *Watcher) Poll(ctx context.Context, symbols []string) error {
	var batch chain.Batch
	tickers := make([][]lens.TickerRow, len(symbols))
	for i, symbol := range symbols {
		chain.Into(&batch, &tickers[i], lens.At(w.Deployment.Lens).TickerRows([]common.Hash{throne.TickerID(symbol)}))
	}
	head, err := w.Chain.Read(ctx, &batch)
	if err != nil {
		return err
	}
	var failures []error
	for i, symbol := range symbols {
		if len(tickers[i]) != 1 || tickers[i][0].Info.Symbol == "" {
			return &UnknownError{symbol}
		}
		if err := w.report(ctx, symbol, &tickers[i][0].LatestChallenge, head); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", symbol, err))
		}
	}
	return errors.Join(failures...)
}

// CatchUp polls until the logs have been read, for a watcher that then exits and forgets how far it got.
func (w *Watcher) CatchUp(ctx context.Context, symbols []string) error {
	for {
		if err := w.Poll(ctx, symbols); !errors.Is(err, stakers.ErrIncomplete) {
			return err
		}
	}
}

// UnknownError names a ticker that is not registered.
type UnknownError struct{ Symbol string }

func (e *UnknownError) Error() string {
	return "no ticker " + e.Symbol + " is registered: check the spelling"
}

func (w *Watcher) report(ctx context.Context, symbol string, latest *lens.ChallengeInfo, head chain.Head) error {
	progress := w.State.Tickers[symbol]
	if progress == nil {
		progress = &Progress{Through: latest.ID}
		if latest.Status == throne.StatusLive {
			progress.Through = latest.PreviousID
		}
		w.State.Tickers[symbol] = progress
		if err := w.Save(w.State); err != nil {
			return err
		}
	}
	pending, err := w.challengesAfter(ctx, latest, progress.Through)
	for i := len(pending) - 1; err == nil && i >= 0; i-- {
		err = w.reportChallenge(ctx, &pending[i], progress, head)
	}
	return err
}

// challengesAfter follows the chain of challenges back from the latest. All before the latest are finalized.
func (w *Watcher) challengesAfter(ctx context.Context, latest *lens.ChallengeInfo, id uint64) (newestFirst []lens.ChallengeInfo, err error) {
	if latest.ID <= id {
		return nil, nil
	}
	newestFirst = append(newestFirst, *latest)
	for next := latest.PreviousID; next > id; {
		row, err := chain.Get(ctx, w.Chain, lens.At(w.Deployment.Lens).Challenge(amount.New(next), common.Address{}))
		if err != nil {
			return nil, err
		}
		newestFirst, next = append(newestFirst, row.Info), min(row.Info.PreviousID, next-1)
	}
	return newestFirst, nil
}

func (w *Watcher) reportChallenge(ctx context.Context, c *lens.ChallengeInfo, progress *Progress, head chain.Head) error {
	if w.ledgers == nil {
		w.ledgers = map[uint64]*stakers.Ledger{}
	}
	if w.ledgers[c.ID] == nil {
		w.ledgers[c.ID] = &stakers.Ledger{}
	}
	ledger := w.ledgers[c.ID]
	if err := ledger.Extend(ctx, w.Chain, w.Deployment.Registry, c, head.Number, logBudget); err != nil {
		return err
	}
	events, err := eventsOf(c, ledger.Stakes, max(head.Time, w.Chain.Clock().Now()), w.Near)
	if err != nil {
		return err
	}
	for _, event := range events {
		if slices.Contains(progress.Delivered, event.ID) {
			continue
		}
		if err := w.Deliver(ctx, event); err != nil {
			return err
		}
		progress.Delivered = append(progress.Delivered, event.ID)
		if event.Kind == Finalized {
			*progress = Progress{Through: c.ID}
			delete(w.ledgers, c.ID)
		}
		if err := w.Save(w.State); err != nil {
			return err
		}
	}
	return nil
}
