package keeper

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/throne/internal/action"
	"throne/cmd/throne/internal/reading"
)

// Spans of chain time, in seconds.
const (
	// choreRest is the wait after a chore could not be done, and after a search that found nothing to claim.
	choreRest = 10 * 60
	// repeatAfter is the wait before a chore that was mined, and is still due, is paid for again.
	repeatAfter = 60 * 60
	// memory is how long the journal keeps a chore that was mined, so that a reorg of it is noticed.
	memory = 24 * 60 * 60
)

// chores lists what is due, without what rests. The search for claims is long, so it waits for the finalizing to end.
func (t *turn) chores(ctx context.Context) ([]job, error) {
	maps.DeleteFunc(t.restsUntil, func(_ purpose, until uint64) bool { return until <= t.now })
	source := reading.Source{Chain: t.Chain, Deployment: t.Deployment, Block: t.head.Number}
	jobs, err := t.finalizations(ctx, source)
	if err != nil {
		return nil, err
	}
	if t.pending == nil && (t.now < t.searchAt || len(jobs) > 0 && t.Signer != nil) || slices.ContainsFunc(jobs, t.isPending) {
		return jobs, nil
	}
	claims, err := t.claims(ctx, source)
	if err == nil && len(claims) == 0 {
		t.searchAt = t.now + choreRest
	}
	return append(jobs, claims...), err
}

func (t *turn) named(symbol string) bool {
	_, defended := t.Budgets[symbol]
	return defended || slices.Contains(t.Tickers, symbol)
}

func (t *turn) finalizations(ctx context.Context, source reading.Source) (jobs []job, err error) {
	closed, err := source.LiveChallenges(ctx, false)
	for _, c := range closed {
		if c.FinalizableAt <= t.head.Time && (len(t.Tickers) == 0 || t.named(c.Symbol)) {
			jobs = append(jobs, job{
				purpose: purpose{Kind: finalize, Symbol: c.Symbol, Challenge: c.ID},
				name:    fmt.Sprintf("finalize challenge %d for $%s", c.ID, c.Symbol), intent: t.actions().Finalize(c.ID),
			})
		}
	}
	return slices.DeleteFunc(jobs, t.rests), err
}

func (t *turn) claims(ctx context.Context, source reading.Source) (jobs []job, err error) {
	claims, _, err := action.Claims(ctx, source, t.Journal.Wallet, common.Address{})
	for _, c := range claims {
		j := job{purpose: purpose{Kind: c.Kind, Symbol: c.Symbol, Of: c.Of}, name: "claim " + c.Name, intent: c.Intent, worth: c.OnlyETH}
		// Anyone can make a wallet the holder of a token whose every transfer burns gas.
		if c.Unvetted && !t.named(c.Symbol) {
			t.sayOnce(j.name, j.event(Notice, "Leaving "+c.Name+" unclaimed, since the token is unvetted. To claim them, name "+c.Symbol+"."))
			continue
		}
		jobs = append(jobs, j)
	}
	return slices.DeleteFunc(jobs, t.rests), err
}

func (t *turn) rests(j job) bool {
	if _, failed := t.restsUntil[j.purpose]; failed {
		return true
	}
	return slices.ContainsFunc(t.Journal.Transactions, func(e *entry) bool {
		wait := uint64(repeatAfter)
		if e.Kind == action.FeesClaim && e.Outcome == Confirmed {
			wait = t.ClaimEvery
		}
		return e.purpose == j.purpose && (e.Outcome == Confirmed || e.Outcome == Reverted) && t.now < e.SignedAt+wait
	})
}

// forgetChores drops those that nothing depends on any more.
func (t *turn) forgetChores() (changed bool) {
	before := len(t.Journal.Transactions)
	t.Journal.Transactions = slices.DeleteFunc(t.Journal.Transactions, func(e *entry) bool {
		return e.Kind != stake && e.Outcome != "" && t.now >= e.SignedAt+max(memory, t.ClaimEvery)
	})
	return len(t.Journal.Transactions) != before
}
