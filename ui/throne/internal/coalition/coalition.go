// Package coalition holds the views of coalitions: starting one, joining one, its members, and a member's claim.
package coalition

import (
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/coalition"
)

// logBudget is the most requests for logs that one tap makes.
const logBudget = 8

// feed is the snapshot of a ticker's page.
type feed = kit.Live[*throne.Ticker]

// Row spares a page that shows these views the import of a second package of this name.
type Row = coalition.Row

func actions(app *kit.App) coalition.Actions {
	return coalition.Actions{Chain: app.Chain, Deployment: &app.Deployment}
}

// at returns the coalition at an address of a ticker's page, or nil. It has the viewer's part only if that was read
// for the account that is connected now.
func at(live *feed, address common.Address) *coalition.Row {
	row := coalition.Find(live.Value, address, live.Viewer)
	if row != nil && !live.ForViewer() {
		row.Viewer, row.ViewerStake, row.ViewerShares = common.Address{}, uint256.Int{}, uint256.Int{}
	}
	return row
}

// Reigns reports whether the holder of a ticker's page is a coalition.
func Reigns(live *feed) bool { return at(live, live.Value.Info.Holder) != nil }

// candidate returns the coalition that is the candidate of a ticker's latest challenge, or nil. It takes members only
// in the challenge that it was made for.
func candidate(live *feed) (row *coalition.Row, madeForThis bool) {
	latest := live.Value.Latest()
	if latest == nil {
		return nil, false
	}
	row = at(live, latest.Candidate)
	return row, row != nil && row.State.ID == latest.ID
}

// Memberships lists the coalitions of a ticker's page in which the connected account has something at stake.
func Memberships(live *feed) (rows []*coalition.Row) {
	for i := range live.Value.Coalitions {
		if row := at(live, live.Value.Coalitions[i].Coalition); row.Matters() {
			rows = append(rows, row)
		}
	}
	return rows
}

func balanceHint(live *feed) string {
	if !live.ForViewer() {
		return ""
	}
	return " You have " + amount.ShortETH(live.Value.Viewer.EthBalance) + "."
}

func checkFunds(live *feed, stake uint256.Int) error {
	if live.ForViewer() && stake.Gt(&live.Value.Viewer.EthBalance) {
		return errors.New("that is more ETH than this wallet has")
	}
	return nil
}
