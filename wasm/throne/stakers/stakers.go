// Package stakers reads who staked in a challenge, which only the registry's logs record.
package stakers

import (
	"context"
	"errors"
	"sort"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/bind/registry"
	"throne/wasm/throne/pledge"
	"throne/wasm/throne/settle"
	"throne/wasm/wallet"
)

// ErrIncomplete means that the budget ran out. Extend goes on from there.
var ErrIncomplete = errors.New("this node serves its logs in small ranges, and not all stakes have been read yet")

var errMismatch = errors.New("the node's logs do not add up to the challenge's totals: try again, or use another RPC")

// Stake is one transaction's stake. The first of a challenge is its bond.
type Stake struct {
	Staker common.Address
	Side   settle.Side
	Amount uint256.Int
	Time   uint64
}

// Ledger holds the stakes of one challenge, in order. The zero value has read nothing.
type Ledger struct {
	Stakes []Stake

	totals settle.Stakes
	cursor chain.Cursor
}

// Extend reads on until the stakes add up to the challenge's totals at block head, in at most budget requests.
// That sum, and not the range that was scanned, is what proves the list whole.
func (l *Ledger) Extend(ctx context.Context, client *chain.Client, registryAddress common.Address, c *lens.ChallengeInfo, head uint64, budget int) error {
	filter := chain.Filter{
		Address: registryAddress, From: c.L2Block,
		Topics: [][]common.Hash{{registry.StakedTopic}, {wallet.NumberTopic(c.ID)}},
	}
	for ; l.totals != throne.Totals(c); budget-- {
		if budget == 0 {
			return ErrIncomplete
		}
		scan, err := client.ScanLogs(ctx, filter, l.cursor, head, 1)
		if err != nil {
			return err
		}
		if err := l.absorb(&scan); err != nil || scan.Complete && l.totals != throne.Totals(c) {
			*l = Ledger{}
			return errMismatch
		}
	}
	return nil
}

func (l *Ledger) absorb(scan *chain.Scan) error {
	if scan.Restarted {
		*l = Ledger{}
	}
	l.cursor = scan.Cursor
	for i := range scan.Logs {
		event, err := registry.DecodeStakedEvent(scan.Logs[i].Log)
		if err != nil || event.Side > uint8(settle.Challenger) {
			return errMismatch
		}
		stake := Stake{event.Staker, settle.Side(event.Side), event.Amount, event.Time}
		if l.totals, err = l.totals.Add(stake.Side, stake.Amount); err != nil {
			return err
		}
		l.Stakes = append(l.Stakes, stake)
	}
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
