package coalition

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/chain"
	"throne/wasm/throne/bind/clone"
)

// errIncomplete means that the budget ran out. Extend goes on from there.
var errIncomplete = errors.New("this node serves its logs in small ranges, and not all members have been read yet")

// Roster holds who joined a coalition, which only its logs record. The zero value has read nothing.
type Roster struct {
	organiser common.Address
	shares    map[common.Address]uint256.Int
	total     uint256.Int
	cursor    chain.Cursor
}

// Extend reads on until the shares add up to the row's at block head, in at most budget requests.
// That sum, and not the range that was scanned, is what proves the list whole. A copy of the roster is unaffected.
func (r *Roster) Extend(ctx context.Context, client *chain.Client, row *Row, head uint64, budget int) (err error) {
	r.organiser = row.State.Organiser
	whole := func() bool { return r.total == row.State.TotalShares }
	f := chain.Follower{
		Client: client, Cursor: &r.cursor, To: head,
		Filter: chain.Filter{Address: row.Coalition, From: row.Challenge.L2Block, Topics: [][]common.Hash{{clone.JoinedTopic}}},
		Take:   r.take, Proof: whole,
		Reset: func() { r.shares, r.total = nil, uint256.Int{} },
	}
	for used := 0; !whole(); budget -= used {
		if f.Done() { // head is from before the coalition
			return chain.ErrMissing
		}
		if budget <= 0 {
			return errIncomplete
		}
		if used, err = f.Step(ctx, budget); err != nil {
			return err
		}
	}
	return nil
}

func (r *Roster) take(page chain.Page) error {
	shares, total := map[common.Address]uint256.Int{}, r.total
	maps.Copy(shares, r.shares)
	for i := range page.Logs {
		event, err := clone.DecodeJoinedEvent(page.Logs[i].Log)
		if err != nil {
			return chain.ErrMissing
		}
		shares[event.Member], total = sum(shares[event.Member], event.Shares), sum(total, event.Shares)
	}
	r.shares, r.total = shares, total
	return nil
}

// Members lists the organiser, and then those with the most shares first.
func (r *Roster) Members() []common.Address {
	members := slices.Collect(maps.Keys(r.shares))
	sort.Slice(members, func(i, j int) bool {
		if members[i] == r.organiser || members[j] == r.organiser {
			return members[j] != r.organiser
		}
		a, b := r.shares[members[i]], r.shares[members[j]]
		return a.Gt(&b) || a == b && members[i].Cmp(members[j]) < 0
	})
	return members
}

// ReadMembers returns the row as each of these members sees it, read in one request at the row's block.
func ReadMembers(ctx context.Context, r chain.Reader, row *Row, block uint64, members []common.Address) ([]Row, error) {
	batch, contract := chain.Batch{Block: block}, clone.At(row.Coalition)
	rows, parts := make([]Row, len(members)), make([]clone.MemberResult, len(members))
	for i, member := range members {
		rows[i] = Row{row.CoalitionRow, member}
		chain.Into(&batch, &parts[i], contract.Member(member))
		chain.Into(&batch, &rows[i].EthBooks.ViewerPaid, contract.FeesPaid(member, common.Address{}))
		chain.Into(&batch, &rows[i].TokenBooks.ViewerPaid, contract.FeesPaid(member, row.Token.Token))
	}
	if _, err := r.Read(ctx, &batch); err != nil {
		return nil, err
	}
	for i, part := range parts {
		rows[i].ViewerStake, rows[i].ViewerShares, rows[i].ViewerClaimed = part.Stake, part.Shares, part.Claimed
	}
	return rows, nil
}
