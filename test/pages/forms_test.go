package pages

import (
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func TestAStakeLeavesAnEmptyFormAndTheRealPosition(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/CROWN")
	tab.Connect("Newcomer")
	tab.Click("To defend the throne")
	staked := tab.Value("Your stake")
	tab.Click("Stake for the holder")
	tab.Click("Close")
	tab.SeeValue("Your stake", staked)

	tab.Click("Stake for the holder")
	tab.Send()
	tab.SeeValue("Your stake", "")
	tab.SeeIn("purse", "Staked for the holder "+staked)
	if tab.Enabled("Stake for the") {
		t.Error("one more tap would stake again")
	}
}

func TestWhatAVisitorTypedCarriesThroughConnectingAndThenClears(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/THRONE")
	tab.Fill("You pay", "0.25")
	tab.Click("Buy THRONE")
	tab.Click("Newcomer")
	tab.SeeIn("flow", "0.25 ETH")
	tab.Click("Close")
	tab.SeeValue("You pay", "0.25")

	tab.App.Session.Disconnect()
	tab.SeeValue("You pay", "")
	tab.Fill("You pay", "0.5")
	tab.Click("Buy THRONE")
	tab.Click("Newcomer")
	tab.SeeIn("flow", "0.5 ETH")
	tab.Send()
	tab.SeeValue("You pay", "")
	tab.SeeValue("You receive", "")
}

func TestAFormClearsWhenItsTransactionConfirmsBehindAClosedDialog(t *testing.T) {
	site, node := demo(t)
	testkit.Check(t, node.RPC(t.Context(), nil, "evm_setAutomine", false))
	tab := site.Open(t, "#/t/CROWN")
	tab.Connect("Newcomer")
	for _, c := range []struct{ amount, typedMeanwhile string }{{"0.02", ""}, {"0.03", "7"}} {
		tab.Fill("Your stake", c.amount)
		tab.Click("Stake for the challenger")
		tab.Click("confirm")
		tab.See("You can close this")
		tab.Click("Close")
		tab.SeeValue("Your stake", c.amount)
		if c.typedMeanwhile != "" {
			tab.Fill("Your stake", c.typedMeanwhile)
		}
		testkit.Check(t, node.Mine(t.Context(), 1))
		tab.Click("Dismiss")
		tab.SeeValue("Your stake", c.typedMeanwhile)
	}
}

func TestEveryFormEndsWithItsAccount(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/")
	for route, fields := range map[string][]string{
		"#/t/CROWN":  {"Your stake", "You pay"},
		"#/t/THRONE": {"Challenger"},
		"#/vault":    {"You tender", "You receive"},
		"#/launch":   {"Name", "Fees go to"},
	} {
		tab.Connect("Alice")
		tab.Visit(route)
		for _, field := range fields {
			tab.Fill(field, "1")
		}
		tab.Connect("Bob")
		for _, field := range fields {
			tab.SeeValue(field, "")
		}
	}
}

func TestTheNextWalletIsPaidItsOwnFees(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/")
	for _, route := range []string{"#/t/CROWN", "#/a"} {
		tab.Connect("Carol")
		tab.Visit(route)
		tab.Click("Claim to another address")
		tab.Fill("Pay to", devchain.Heir.Hex())
		tab.Connect("Alice")
		tab.Click("Claim ETH fees")
		tab.See("Confirm")
		if review := tab.Text("flow"); strings.Contains(review, devchain.Heir.Hex()[:6]) {
			t.Errorf("at %s the fees go to what was typed for another wallet: %s", route, review)
		}
		tab.Click("Close")
	}
}

func TestBackClosesEveryDialog(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/")
	tab.Connect("Carol")
	for opener, content := range map[string]string{
		"Verify this page": "The code is as deployed", "RPC settings": "Your RPC URL", "wallet": "Change wallet", "Claim ETH fees": "On chain",
	} {
		tab.Visit("#/t/CROWN")
		tab.Click(opener)
		tab.See(content)
		tab.Back()
		tab.SeeNo(content)
	}
}
