package keeper

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
)

// defences lists the stakes that are due, the most urgent first.
func (t *turn) defences() (jobs []job, err error) {
	for _, symbol := range slices.Sorted(maps.Keys(t.Budgets)) {
		stake, news, err := t.defend(symbol)
		if err != nil {
			return nil, err
		}
		if stake != nil {
			jobs = append(jobs, *stake)
		} else {
			news.Symbol, news.Text = symbol, "$"+symbol+": "+news.Text
			t.sayOnce(symbol, news)
		}
	}
	// A stake that replaces another for the same challenge counts against the budget once, so it goes first.
	urgency := func(j job) uint64 {
		if t.pending != nil && t.pending.Kind == stake && t.pending.Challenge == j.Challenge {
			return 0
		}
		return j.Challenge // deadlines rise with ids
	}
	slices.SortFunc(jobs, func(a, b job) int { return cmp.Compare(urgency(a), urgency(b)) })
	return jobs, nil
}

// defend returns the stake that a ticker needs now, or else why there is none.
//
// It stakes only while the challenger would win. The quorum is then met already, so a stake cannot supply it.
func (t *turn) defend(symbol string) (*job, Event, error) {
	notice := func(kind, format string, args ...any) (*job, Event, error) {
		return nil, Event{Kind: kind, Text: fmt.Sprintf(format, args...)}, nil
	}
	page := t.tickers[symbol]
	if !page.Registered {
		return notice(Warning, "it is no longer registered, so the chain was reorganized or its RPC is behind.")
	}
	if holder := page.Info.Holder; holder != t.Journal.Defences[symbol].Holder && holder != t.Journal.Wallet {
		return notice(Warning, "the throne has passed to %s, so it is no longer defended. To defend that holder, change the budget.", holder)
	}
	if len(page.Challenges) == 0 || !t.takesStakes(&page.Challenges[0].Info) {
		return notice(Notice, "defending it for %s, with %s of the budget left.", page.Info.Holder, amount.ExactETH(t.left(symbol, nil)))
	}

	row := &page.Challenges[0]
	c, left := &row.Info, t.left(symbol, row)
	result, err := settle.Settle(throne.Totals(c))
	switch {
	case err != nil:
		return nil, Event{}, err
	case c.Candidate == t.Journal.Wallet:
		return notice(Notice, "challenge %d would give the throne to this wallet, so it is not opposed.", c.ID)
	case result.LeadsBelowQuorum():
		return notice(Notice, "challenge %d is ahead but below the quorum, which a defence could supply, so nothing is staked. The budget has %s left.", c.ID, amount.ExactETH(left))
	case result.ToHold.IsZero():
		return notice(Notice, "the throne holds against challenge %d. The budget has %s left.", c.ID, amount.ExactETH(left))
	case result.ToHold.Gt(&left):
		return notice(Warning, "holding it against challenge %d takes %s, and the budget has %s left, so nothing is staked. Raise the budget before %s.",
			c.ID, amount.ExactETH(result.ToHold), amount.ExactETH(left), text.DateTime(c.Deadline))
	case t.now+t.Before >= c.Deadline:
		return new(t.stakeJob(symbol, c.ID, result.ToHold)), Event{}, nil
	case !t.sender.Balance.Gt(&result.ToHold):
		return notice(Warning, "holding it against challenge %d takes %s and gas, which is more than the wallet has. Add ETH before %s.",
			c.ID, amount.ExactETH(result.ToHold), text.DateTime(c.Deadline-t.Before))
	}
	return notice(Notice, "challenge %d is ahead. As it stands, %s will be staked on %s.", c.ID, amount.ExactETH(result.ToHold), text.DateTime(c.Deadline-t.Before))
}

// takesStakes goes by the chain's own time. On a computer whose clock runs fast, the keeper is early and never late.
func (t *turn) takesStakes(c *lens.ChallengeInfo) bool {
	return c.Status == throne.StatusLive && t.Chain.Clock().Now() < c.Deadline
}

func (t *turn) stakeJob(symbol string, id uint64, wei uint256.Int) job {
	return job{
		purpose: purpose{Kind: stake, Symbol: symbol, Challenge: id, Value: amount.JSON(wei)},
		name:    "defend $" + symbol, intent: t.actions().Stake(id, settle.Reigning, wei),
	}
}

func (t *turn) actions() throne.Actions {
	return throne.Actions{Chain: t.Chain, Deployment: t.Deployment}
}

// stillNeeded is the job of a stake that a reorg has undone, if all of it is needed again. Its budget has counted it.
func (t *turn) stillNeeded(e *entry) []job {
	c, wei := &t.staked[e.Challenge].Info, uint256.Int(e.Value)
	result, err := settle.Settle(throne.Totals(c))
	if _, budgeted := t.Budgets[e.Symbol]; err != nil || !budgeted || c.Symbol != e.Symbol || !t.takesStakes(c) || wei.Gt(&result.ToHold) {
		return nil
	}
	return []job{t.stakeJob(e.Symbol, e.Challenge, wei)}
}
