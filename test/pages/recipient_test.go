package pages

import (
	"testing"

	"throne/cmd/dev/devchain"
)

func TestEveryAddressFieldRefusesWhereMoneyWouldBeLost(t *testing.T) {
	site, node := demo(t)
	tab := site.Open(t, "#/")
	tab.Connect("Carol")
	refuses := func(field string) {
		t.Helper()
		tab.Fill(field, devchain.BurnAddress.Hex())
		tab.See("a burn or system address")
		tab.Fill(field, node.Deployment.Swap.Router.Hex())
		tab.See("one of the contracts that this site uses")
	}

	tab.Visit("#/t/THRONE")
	refuses("Challenger")
	tab.Visit("#/launch")
	refuses("Fees go to")
	tab.Visit("#/launch/" + node.WETH.Hex())
	refuses("First holder")
	tab.Fill("First holder", node.WETH.Hex())
	tab.See("the token's own contract")

	tab.Visit("#/t/CROWN")
	tab.Click("Claim to another address")
	refuses("Pay to")
	if tab.Enabled("Claim ETH fees") {
		t.Error("fees can be claimed to the router")
	}
	tab.Fill("Pay to", devchain.Heir.Hex())
	tab.See("Claims are paid to " + devchain.Heir.Hex())
	tab.Click("Claim ETH fees")
	tab.SeeIn("flow", "The recipient is not this wallet")
}
