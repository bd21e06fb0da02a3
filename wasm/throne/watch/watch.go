package watch

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/stakers"
)

// Watcher polls tickers. It only reads the chain.
type Watcher struct {
	Chain      *chain.Client
	Deployment *deployment.File
	State      *State
	// Near is how many seconds before the close of staking to warn.
	Near uint64
	// Deliver passes an event on. After an error the event is offered again at the next poll.
	Deliver func(context.Context, Event) error
	// Save stores State. It runs after each change, or in PollAll after several.
	Save func(*State) error

	ledgers map[uint64]*stakers.Ledger
}

// Poll delivers what is new on these tickers. A ticker seen for the first time starts with its live challenge, if any.
//
// Only the order of stakes needs logs. If they cannot be read, Poll reports what the state shows, and then fails.
func (w *Watcher) Poll(ctx context.Context, symbols []string) error {
	return (&poll{Watcher: w}).run(ctx, symbols)
}

// CatchUp polls until the logs have been read, for a watcher that then exits and forgets how far it got.
func (w *Watcher) CatchUp(ctx context.Context, symbols []string) error {
	return w.patiently(func(p *poll) error { return p.run(ctx, symbols) })
}

func (w *Watcher) patiently(run func(*poll) error) error {
	for {
		if err := run(&poll{Watcher: w, patient: true}); !errors.Is(err, stakers.ErrIncomplete) {
			return err
		}
	}
}

// poll is one round of a Watcher.
type poll struct {
	*Watcher
	patient bool // it waits for logs that are merely many

	head    chain.Head
	now     uint64
	logsErr error // once it is set, no more logs are asked for

	savesLater bool
	unsaved    int // changes
}

func (p *poll) changed() error {
	if p.unsaved++; p.savesLater && p.unsaved < changesPerSave {
		return nil
	}
	p.unsaved = 0
	return p.Save(p.State)
}

func (p *poll) run(ctx context.Context, symbols []string) (err error) {
	var batch chain.Batch
	rows := make([][]lens.TickerRow, len(symbols))
	for i, symbol := range symbols {
		chain.Into(&batch, &rows[i], lens.At(p.Deployment.Lens).TickerRows([]common.Hash{throne.TickerID(symbol)}))
	}
	if p.head, err = p.Chain.Read(ctx, &batch); err != nil {
		return err
	}
	p.now = max(p.head.Time, p.Chain.Clock().Now())
	if err := p.enroll(symbols, rows); err != nil {
		return err
	}
	var failures []error
	for i, symbol := range symbols {
		t := ticker{poll: p, symbol: symbol, progress: p.State.Tickers[symbol]}
		if err := t.report(ctx, &rows[i][0].LatestChallenge); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", symbol, err))
		}
	}
	return p.failure(failures)
}

func (p *poll) failure(failures []error) error {
	if p.logsErr != nil {
		failures = append(failures, fmt.Errorf("only the totals were read, so a lead that changed and changed back may go unreported: %w", p.logsErr))
	}
	return errors.Join(failures...)
}

// enroll starts the progress of the tickers that have none. One that a reorg has unregistered keeps its own.
func (p *poll) enroll(symbols []string, rows [][]lens.TickerRow) error {
	known := len(p.State.Tickers)
	for i, symbol := range symbols {
		switch seen := p.State.Tickers[symbol] != nil; {
		case len(rows[i]) != 1 || !seen && rows[i][0].Info.Symbol == "":
			return &UnknownError{symbol}
		case !seen:
			p.State.Tickers[symbol] = &Progress{Through: lastFinalized(&rows[i][0].LatestChallenge)}
		}
	}
	if len(p.State.Tickers) == known {
		return nil
	}
	return p.Save(p.State)
}

func lastFinalized(latest *lens.ChallengeInfo) uint64 {
	if latest.Status == throne.StatusLive {
		return latest.PreviousID
	}
	return latest.ID
}

// UnknownError names a ticker that is not registered.
type UnknownError struct{ Symbol string }

func (e *UnknownError) Error() string {
	return "no ticker " + e.Symbol + " is registered: check the spelling"
}
