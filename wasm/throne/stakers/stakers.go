// Package stakers reads who staked in a challenge, which only the registry's logs record.
package stakers

import (
	"context"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/bind/registry"
	"throne/wasm/throne/pledge"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

// ErrIncomplete means that the budget ran out. Extend goes on from there.
var ErrIncomplete = errors.New("this node serves its logs in small ranges, and not all stakes have been read yet")

// Stake is one transaction's stake. The first of a challenge is its bond.
type Stake struct {
	Staker common.Address
	Side   settle.Side
	Amount uint256.Int
	Time   uint64
	TxHash common.Hash
}

// Ledger holds the stakes of one challenge, in order. The zero value has read nothing.
type Ledger struct {
	Stakes []Stake

	totals settle.Stakes
	of     [2]uint64 // the challenge's id and block: after a reorg, another may have its id
	cursor chain.Cursor
}

// Extend reads on until the stakes add up to the challenge's totals at block head, in at most budget requests.
// That sum, and not the range that was scanned, is what proves the list whole.
func (l *Ledger) Extend(ctx context.Context, client *chain.Client, registryAddress common.Address, c *lens.ChallengeInfo, head uint64, budget int) error {
	if of := [...]uint64{c.ID, c.L2Block}; l.of != of {
		*l = Ledger{of: of}
	}
	whole := func() bool { return l.totals == throne.Totals(c) }
	f := chain.Follower{
		Client: client, Cursor: &l.cursor, To: head,
		Filter: chain.Filter{
			Address: registryAddress, From: c.L2Block,
			Topics: [][]common.Hash{{registry.StakedTopic}, {wallet.NumberTopic(c.ID)}},
		},
		Take: l.take, Proof: whole,
		Reset: func() { l.Stakes, l.totals = nil, settle.Stakes{} },
	}
	for !whole() {
		switch {
		case f.Done(): // head is from before the challenge
			return chain.ErrMissing
		case budget <= 0:
			return ErrIncomplete
		}
		used, err := f.Step(ctx, budget)
		if err != nil {
			return err
		}
		budget -= used
	}
	return nil
}

func (l *Ledger) take(page chain.Page) error {
	stakes, totals := slices.Clip(l.Stakes), l.totals // a copy of the ledger may be on show
	for i := range page.Logs {
		event, err := registry.DecodeStakedEvent(page.Logs[i].Log)
		if err != nil || event.Side > uint8(settle.Challenger) {
			return chain.ErrMissing
		}
		stake := Stake{event.Staker, settle.Side(event.Side), event.Amount, event.Time, page.Logs[i].TxHash}
		if totals, err = totals.Add(stake.Side, stake.Amount); err != nil {
			return chain.ErrMissing
		}
		stakes = append(stakes, stake)
	}
	l.Stakes, l.totals = stakes, totals
	return nil
}

// Settle returns what each wallet is paid on these stakes, the largest staker first.
func (l *Ledger) Settle() (*pledge.Settlement, error) {
	list := pledge.List{Totals: l.totals, Pledges: len(l.Stakes)}
	rows := map[common.Address]int{}
	for _, stake := range l.Stakes {
		row, seen := rows[stake.Staker]
		if !seen {
			row = len(list.Wallets)
			rows[stake.Staker], list.Wallets = row, append(list.Wallets, pledge.Wallet{Name: stake.Staker.Hex()})
		}
		own := &list.Wallets[row].Stakes
		*own, _ = own.Add(stake.Side, stake.Amount) // part of a total that fitted
	}
	sort.Slice(list.Wallets, func(i, j int) bool {
		a, b := list.Wallets[i].Stakes.Total(), list.Wallets[j].Stakes.Total()
		return a.Gt(&b) || a == b && list.Wallets[i].Name < list.Wallets[j].Name
	})
	return list.Settle(settle.Stakes{})
}

// CSV exports the ledger's settlement. Each wallet's row ends with the times of its first and last stakes, and their
// transactions in order, with spaces between them.
func (l *Ledger) CSV(settlement *pledge.Settlement) []byte {
	stakes := map[common.Address][]*Stake{}
	for i := range l.Stakes {
		stakes[l.Stakes[i].Staker] = append(stakes[l.Stakes[i].Staker], &l.Stakes[i])
	}
	cells := map[string][]string{}
	for staker, own := range stakes {
		hashes := make([]string, len(own))
		for i, stake := range own {
			hashes[i] = stake.TxHash.Hex()
		}
		cells[staker.Hex()] = []string{text.Timestamp(own[0].Time), text.Timestamp(own[len(own)-1].Time), strings.Join(slices.Compact(hashes), " ")}
	}
	return settlement.CSVWith([]string{"first_staked", "last_staked", "tx_hashes"}, cells)
}
