package coalition

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/throne/bind/factory"
	"throne/wasm/throne/coalition"
)

const membersOnPage = 10

// Members lists a coalition's members. Opening it reads them from the logs.
type Members struct {
	kit.Wired
	Row   *coalition.Row
	Block uint64 // of the row
	Now   uint64

	open    bool
	page    int
	reading kit.Task
	roster  coalition.Roster
	asked   listing // by the latest read
	rows    []coalition.Row
}

// A listing is all that a page of members depends on.
type listing struct {
	coalition          common.Address
	state              factory.CoalitionState
	ethPaid, tokenPaid uint256.Int
	page               int
}

func (c *Members) toggle() { c.open = !c.open }

// Compute follows the coalition for as long as the list is open.
func (c *Members) Compute() {
	wanted := listing{c.Row.Coalition, c.Row.State, c.Row.EthBooks.TotalPaid, c.Row.TokenBooks.TotalPaid, c.page}
	if !c.open || wanted == c.asked {
		return
	}
	if wanted.coalition != c.asked.coalition {
		c.roster, c.rows = coalition.Roster{}, nil
	}
	c.asked = wanted
	c.read()
}

func (c *Members) read() {
	roster, row, block, page := c.roster, c.Row, c.Block, c.page
	c.reading.Start(c, func(ctx context.Context) (func(), error) {
		err := roster.Extend(ctx, c.App.Chain, row, block, logBudget)
		if c.App.Deliver(ctx, func() { c.roster = roster }); err != nil {
			return nil, err
		}
		rows, err := coalition.ReadMembers(ctx, c.App.Chain, row, block, kit.PageOf(roster.Members(), page, membersOnPage))
		return func() { c.rows = rows }, err
	})
}

func (c *Members) stakeNote(member *coalition.Row) string {
	note := kit.Pick(member.Own().Organiser, "Organiser, staked ", "Staked ") + amount.ShortETH(member.ViewerStake)
	if member.Due(c.Now) {
		note += kit.Pick(member.ViewerClaimed, ", claimed back", ", not yet claimed back")
	}
	return note
}

func (c *Members) feesNote(member *coalition.Row) string {
	eth, token := member.EthBooks.ViewerPaid, member.TokenBooks.ViewerPaid
	if eth.IsZero() && token.IsZero() {
		return "No fees claimed"
	}
	return "Fees claimed: " + amount.ShortETH(eth) + " and " + member.Asset().Short(token)
}
