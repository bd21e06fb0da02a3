package pledge

import (
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/settle"
)

// Settlement is how a challenge settles if every pledge is staked.
type Settlement struct {
	settle.Result
	Wallets []Wallet
	Payouts []uint256.Int // in the order of Wallets
	// Dust is what rounding leaves for the treasury. Stakes from outside the
	// list count as one wallet's, so with them it is a lower bound.
	Dust uint256.Int
}

// Settle settles the pledges together with others, the stakes from outside the list.
func (l *List) Settle(others settle.Stakes) (*Settlement, error) {
	totals, err := l.Totals.Add(settle.Reigning, others.Reigning)
	if err == nil {
		totals, err = totals.Add(settle.Challenger, others.Challenger)
	}
	if err != nil {
		return nil, err
	}
	s := &Settlement{Wallets: l.Wallets, Payouts: make([]uint256.Int, len(l.Wallets))}
	if s.Result, err = settle.Settle(totals); err != nil {
		return nil, err
	}
	paid := s.Payout(others)
	paid.Add(&paid, &s.Treasury)
	for i := range l.Wallets {
		s.Payouts[i] = s.Payout(l.Wallets[i].Stakes)
		paid.Add(&paid, &s.Payouts[i])
	}
	s.Dust, err = amount.Sub(totals.Total(), paid)
	return s, err
}

// CSV exports a row for each wallet, with exact amounts.
func (s *Settlement) CSV() []byte { return s.CSVWith(nil, nil) }

// CSVWith is CSV with more columns at the end. cells has those of each wallet, by its name.
func (s *Settlement) CSVWith(columns []string, cells map[string][]string) []byte {
	eth := func(wei uint256.Int) string { return amount.Exact(wei, amount.ETHDecimals) }
	var file text.CSV
	file.Row(append([]string{"wallet", "challenger_eth", "reigning_eth", "payout_eth", "profit_eth", "payout_wei"}, columns...)...)
	for i, wallet := range s.Wallets {
		payout, staked := s.Payouts[i], wallet.Stakes.Total()
		profit := eth(amount.SubOrZero(payout, staked))
		if payout.Lt(&staked) {
			profit = "-" + eth(amount.SubOrZero(staked, payout))
		}
		row := []string{wallet.Name, eth(wallet.Stakes.Challenger), eth(wallet.Stakes.Reigning), eth(payout), profit, payout.Dec()}
		file.Row(append(row, cells[wallet.Name]...)...)
	}
	return file.Bytes()
}
