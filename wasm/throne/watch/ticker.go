package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/stakers"
)

// Limits on one challenge's logs in one poll. The next poll goes on from there.
const (
	logBudget   = 10
	logPatience = 15 * time.Second
)

// ticker is a poll's work on one ticker.
type ticker struct {
	*poll
	symbol   string
	progress *Progress
}

func (t *ticker) report(ctx context.Context, latest *lens.ChallengeInfo) error {
	told := t.progress.lastWord()
	// A node that is behind has older blocks. A lower block that is younger proves a reorg.
	if t.head.Number < told.Block && t.head.Time <= told.BlockTime {
		return fmt.Errorf("block %d has been reported, and the RPC has only reached %d: it is behind, or the chain was rolled back", told.Block, t.head.Number)
	}
	after := min(t.progress.Through, lastFinalized(latest))
	if told.Challenge != 0 {
		after = min(after, told.Challenge-1)
	}
	challenges, err := t.challengesAfter(ctx, latest, after)
	if err != nil {
		return err
	}
	if told.Challenge != 0 && !slices.ContainsFunc(challenges, told.about) {
		gone := Progress{Last: word{Block: t.head.Number, BlockTime: t.head.Time}, Through: after}
		if err := t.correct(ctx, retraction(t.symbol, &told, t.now), gone); err != nil {
			return err
		}
	}
	for _, c := range slices.Backward(challenges) {
		if err := t.reportChallenge(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// challengesAfter follows the chain of challenges back from the latest. All before the latest are finalized.
func (t *ticker) challengesAfter(ctx context.Context, latest *lens.ChallengeInfo, id uint64) (newestFirst []*lens.ChallengeInfo, err error) {
	if latest.ID <= id {
		return nil, nil
	}
	newestFirst = append(newestFirst, latest)
	for next := latest.PreviousID; next > id; {
		row, err := chain.Get(ctx, t.Chain, lens.At(t.Deployment.Lens).Challenge(amount.New(next), common.Address{}))
		if err != nil {
			return nil, err
		}
		newestFirst, next = append(newestFirst, &row.Info), min(row.Info.PreviousID, next-1)
	}
	return newestFirst, nil
}

func (t *ticker) reportChallenge(ctx context.Context, c *lens.ChallengeInfo) error {
	told := t.progress.lastWord()
	if !told.about(c) {
		told = word{}
	}
	toldFinal := told.Challenge != 0 && c.ID <= t.progress.Through
	if toldFinal && c.Status != throne.StatusLive && (!told.exact() || told.totals() == throne.Totals(c)) {
		return nil
	}
	standings, undone, err := t.standings(ctx, c, &told)
	if err != nil {
		return err
	}
	present := standings[len(standings)-1:]
	due := idsOf(eventsOf(c, present, present[0].challengerWins(), t.now, t.Near))
	premature := func(kind string) bool {
		id := eventID(c.ID, kind)
		return t.head.Time < told.BlockTime && slices.Contains(t.progress.Delivered, id) && !slices.Contains(due, id)
	}

	if undone || toldFinal || premature(ClosingSoon) || premature(Finalizable) {
		event := correction(c, &present[0], t.now)
		corrected := Progress{Through: c.PreviousID, Last: wordOf(c, &event, t.head)}
		corrected.Last.ChallengerWins = told.ChallengerWins // so that a change of lead gets its own event too
		corrected.Delivered = slices.DeleteFunc(due, func(id string) bool {
			return id == eventID(c.ID, Finalized) || !toldFinal && !slices.Contains(t.progress.Delivered, id)
		})
		if err := t.correct(ctx, event, corrected); err != nil {
			return err
		}
		standings = present
	}
	for _, event := range eventsOf(c, standings, told.ChallengerWins, t.now, t.Near) {
		if event.Kind == LeadChanged || !slices.Contains(t.progress.Delivered, event.ID) {
			if err := t.tell(ctx, c, event); err != nil {
				return err
			}
		}
	}
	return nil
}

func idsOf(events []Event) (ids []string) {
	for i := range events {
		ids = append(ids, events[i].ID)
	}
	return ids
}

// standings reads logs only if there are stakes that have not been told, and does without them if it must.
func (t *ticker) standings(ctx context.Context, c *lens.ChallengeInfo, told *word) (standings []standing, undone bool, err error) {
	if standings, undone = standingsInState(c, told, t.head); len(standings) == 1 || t.logsErr != nil {
		return standings, undone, nil
	}
	if t.ledgers == nil {
		t.ledgers = map[uint64]*stakers.Ledger{}
	}
	ledger := cmp.Or(t.ledgers[c.ID], new(stakers.Ledger))
	t.ledgers[c.ID] = ledger

	limited, cancel := context.WithTimeout(ctx, logPatience)
	defer cancel()
	switch err := ledger.Extend(limited, t.Chain, t.Deployment.Registry, c, t.head.Number, logBudget); {
	case err == nil:
		standings, undone = standingsInLogs(ledger.Stakes, told)
	case ctx.Err() != nil, t.patient && errors.Is(err, stakers.ErrIncomplete):
		return nil, false, err
	case limited.Err() != nil:
		t.logsErr = errors.New("the RPC took too long over the logs")
	default:
		t.logsErr = err
	}
	return standings, undone, nil
}

func (t *ticker) tell(ctx context.Context, c *lens.ChallengeInfo, event Event) error {
	next := *t.progress
	next.Last, next.Delivered = wordOf(c, &event, t.head), append(slices.Clip(next.Delivered), event.ID)
	if next.Through = c.PreviousID; event.Kind == Finalized {
		next.Through, next.Delivered = c.ID, nil
		delete(t.ledgers, c.ID)
	}
	return t.deliver(ctx, event, next)
}

func (t *ticker) correct(ctx context.Context, event Event, next Progress) error {
	next.Corrections = t.progress.Corrections + 1
	return t.deliver(ctx, event, next)
}

// deliver moves on to next only once the event is out.
func (t *ticker) deliver(ctx context.Context, event Event, next Progress) error {
	if next.Corrections > 0 {
		event.ID += fmt.Sprint("-r", next.Corrections)
	}
	if err := t.Deliver(ctx, event); err != nil {
		return err
	}
	*t.progress = next
	return t.changed()
}
