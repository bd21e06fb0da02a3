package worth

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
)

func TestToTakeItIsWhatThisVisitorCanDo(t *testing.T) {
	const deadline, ether = 10 * 86400, 1e18
	candidate, stranger := common.Address{1}, common.Address{2}
	contested := func(challenger, reigning, own uint64) *throne.Ticker {
		row := lens.ChallengeRow{Info: lens.ChallengeInfo{
			Status: throne.StatusLive, Candidate: candidate, Deadline: deadline, FinalizableAt: deadline + 86400,
			ChallengerStake: amount.New(challenger), ReigningStake: amount.New(reigning),
		}}
		row.Position.Challenger = amount.New(own)
		return &throne.Ticker{TickerPage: lens.TickerPage{Challenges: []lens.ChallengeRow{row}}}
	}
	closed := &throne.Ticker{}
	closed.Info.NextOpenAt = 86400

	for name, c := range map[string]struct {
		ticker      *throne.Ticker
		viewer      common.Address
		now         uint64
		stake, loss uint64
		premise     string
	}{
		"open":                        {&throne.Ticker{}, stranger, 1, ether / 20, ether / 100, "The least that a challenge needs"},
		"closed for now":              {closed, stranger, 1, ether / 20, ether / 100, "From 2 Jan 1970"},
		"another's candidate leads":   {contested(3*ether, ether, 0), stranger, 1, ether / 20, ether / 100, "Only after the live challenge"},
		"another's candidate trails":  {contested(ether, 3*ether, 0), stranger, 1, ether / 20, ether / 100, "Only after the live challenge"},
		"the candidate, behind":       {contested(2*ether, 3*ether-1, ether), candidate, 1, ether, 2 * ether / 5, "You are the challenger"},
		"the candidate, ahead":        {contested(3*ether, ether, ether), candidate, 1, 0, ether / 5, "You are the challenger"},
		"the candidate, once decided": {contested(ether, 3*ether, ether), candidate, deadline, ether / 20, ether / 100, "Only after the live challenge"},
	} {
		entry, premise := entryFor(c.ticker, c.viewer, c.now)
		if entry.Stake != amount.New(c.stake) || entry.Lose.Loss != amount.New(c.loss) || !strings.HasPrefix(premise, c.premise) {
			t.Errorf("%s: stake %s, loss %s, %q", name, entry.Stake.Dec(), entry.Lose.Loss.Dec(), premise)
		}
	}
}
