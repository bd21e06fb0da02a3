package pages

import (
	"math/big"
	"testing"

	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/amount"
)

func TestATenderIsPreviewedToTheWeiAndThenCleared(t *testing.T) {
	site, node := demo(t)
	ctx := t.Context()
	v := testkit.Must(node.Vault(ctx))(t)
	testkit.Check(t, v.Buy(ctx, devchain.Newcomer, devchain.Ether("10")))
	payout := testkit.Must(devchain.Read[*big.Int](ctx, v.Hook, "quoteTender", devchain.Ether("777")))(t)

	tab := site.Open(t, "#/vault")
	tab.Connect("Newcomer")
	tab.SeeIn("tender", "You have")
	for typed, reason := range map[string]string{"0": "more than 0 PERK", "500,000,000": "in your wallet", "": "Enter how much"} {
		tab.Fill("You tender", typed)
		if tab.SeeIn("tender", reason); tab.Enabled("Tender PERK") {
			t.Errorf("%q can be tendered", typed)
		}
	}
	tab.Fill("You tender", "777")
	tab.SeeIn("tender", "You receive "+amount.Exact(*uint256.MustFromBig(payout), 18)+" IMD")
	tab.Click("Tender PERK")
	tab.Send()
	tab.SeeValue("You tender", "")

	tab.SetOffline(true)
	tab.Fill("You tender", "777")
	tab.SeeIn("tender", "You receive", "Sending is off")
}

func TestTheVaultsHistoryAndAskFollowItsLogs(t *testing.T) {
	site, node := demo(t)
	node.Deployment.Vaults[0].OracleAPI = "https://oracle.example" // which the tab cannot reach
	tab := site.Open(t, "#/vault")
	tab.SeeIn("history", "Book value per million PERK", "in equal steps of blocks.")
	tab.Click("Price")
	tab.SeeIn("history", "Price per million PERK")
	tab.SeeIn("ask", "Asks 3", "could not be", "Open it at the oracle's API")

	tab.Connect("Newcomer")
	tab.Click("Ask the oracle")
	tab.Send()
	tab.SeeIn("ask", "Asks 4", "The vault asks once a week", "Open it at the oracle's API")

	tab.Visit("#/vault/" + devchain.Bob.Hex())
	tab.See("deployment.json lists no vault at")
}
