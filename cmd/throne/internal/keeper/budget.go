package keeper

import (
	"slices"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/bind/lens"
)

// left is the most that the next transaction may stake for a ticker. live is its challenge that takes stakes, or nil.
func (t *turn) left(symbol string, live *lens.ChallengeRow) uint256.Int {
	inLive := func(e *entry) bool { return live != nil && e.Challenge == live.Info.ID }
	left := amount.SubOrZero(t.Budgets[symbol], uint256.Int(t.Journal.Defences[symbol].Spent))
	left = amount.SubOrZero(left, t.Journal.mostStaked(func(e *entry) bool { return e.Symbol == symbol && !inLive(e) }))
	if live == nil {
		return left
	}
	// A stake with the present nonce is replaced by the next, and not added to. The wallet's position on the chain
	// counts too, so that the budget also holds for this challenge when the journal was lost.
	signed := t.Journal.mostStaked(func(e *entry) bool { return e.Symbol == symbol && inLive(e) && e.Nonce != t.sender.Nonce })
	return amount.SubOrZero(left, amount.Max(signed, live.Position.Reigning))
}

// mostStaked is what some of the signed stakes could take at worst: the largest for each nonce. What has become of
// them does not matter, since a reorg could change it.
func (j *Journal) mostStaked(counts func(*entry) bool) (total uint256.Int) {
	largest := map[uint64]uint256.Int{}
	for _, e := range j.Transactions {
		if e.Kind == stake && counts(e) {
			largest[e.Nonce] = amount.Max(largest[e.Nonce], uint256.Int(e.Value))
		}
	}
	for _, wei := range largest {
		total = saturatedSum(total, wei)
	}
	return total
}

func saturatedSum(a, b uint256.Int) uint256.Int {
	if _, overflow := a.AddOverflow(&a, &b); overflow {
		a.SetAllOne()
	}
	return a
}

// foldStakes replaces the stakes in each challenge that closed a day ago, which no reorg reaches, by what they took.
func (t *turn) foldStakes() (changed bool) {
	for id, row := range t.staked {
		inChallenge := func(e *entry) bool { return e.Kind == stake && e.Challenge == id }
		open := slices.ContainsFunc(t.Journal.Transactions, func(e *entry) bool { return inChallenge(e) && e.Outcome == "" })
		if open || row.Info.Status == 0 || t.head.Time < row.Info.FinalizableAt {
			continue
		}
		for symbol, d := range t.Journal.Defences { // a reorg can have given one id to two tickers
			signed := t.Journal.mostStaked(func(e *entry) bool { return inChallenge(e) && e.Symbol == symbol })
			d.Spent = amount.JSON(saturatedSum(uint256.Int(d.Spent), amount.Min(signed, row.Position.Reigning)))
		}
		t.Journal.Transactions, changed = slices.DeleteFunc(t.Journal.Transactions, inChallenge), true
	}
	return changed
}

// bindBudgets ties each budget that is new or changed to the holder of the day, so that it never defends a usurper.
func (t *turn) bindBudgets() (changed bool) {
	for symbol, budget := range t.Budgets {
		d := t.Journal.Defences[symbol]
		if d == nil {
			d = new(defence)
			t.Journal.Defences[symbol] = d
		}
		if uint256.Int(d.Budget) != budget {
			d.Budget, d.Holder, changed = amount.JSON(budget), t.tickers[symbol].Info.Holder, true
		}
	}
	return changed
}
