package pages

import (
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func TestAPortfolioFollowsTheFieldOrElseTheWallet(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/a")
	tab.See("Paste an address")
	tab.Connect("Carol")
	tab.See("$CROWN", "Claim ETH fees")

	tab.Fill("Address", strings.ToLower(devchain.Bob.Hex()))
	tab.See("$TULIP", "Only this wallet can claim")
	if tab.Route() != "#/a/"+devchain.Bob.Hex() || tab.Enabled("Claim ETH fees") {
		t.Errorf("at %s Bob's page reads %s", tab.Route(), tab.Text("thrones"))
	}
	tab.Fill("Address", "0x"+strings.Repeat("0", 40))
	tab.See("nobody's wallet")
	tab.SeeNo("Thrones and fees")

	release := tab.HoldRequests()
	tab.Fill("Address", devchain.Dave.Hex())
	tab.Fill("Address", devchain.Newcomer.Hex())
	release()
	tab.See("This wallet holds no throne")
}

func TestAPortfolioFinalizesAndClaimsWhatIsDue(t *testing.T) {
	site, node := demo(t)
	testkit.Check(t, node.Skip(t.Context(), 4*devchain.Day))
	tab := site.Open(t, "#/a")
	tab.Connect("Erin")
	tab.Click("Finalize and claim 3 stakes")
	tab.Send()
	tab.See("No stake is live or waiting")
	tab.SeeIn("thrones", "$CROWN", "No longer held") // Erin took CROWN, and lost MOON
}
