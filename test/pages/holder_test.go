package pages

import (
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func TestTheHolderIsLedToClaimAndDefend(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/CROWN")
	tab.See("Stake for the challenger")
	tab.Connect("Carol")
	tab.SeeIn("purse", "Your throne", "You are behind. Defend with 0.06 ETH or more", "Claim ETH fees")
	if page := tab.Text("main"); strings.Index(page, "Claim ETH fees") > strings.Index(page, "Fees go to") {
		t.Errorf("claiming does not come first: %s", page)
	}
	tab.See("Stake for the holder", "You have already staked 0.3 ETH", "What your throne earns")
	tab.SeeNo("To take it")
	tab.Click("Back the challenger")
	tab.Refresh()
	tab.See("Stake for the challenger")

	tab.Visit("#/t/THRONE")
	tab.Connect("Deployer")
	tab.SeeIn("purse", "Nobody is challenging you")
	tab.SeeNo("Challenge for 0.01 ETH")
}

func TestNobodyWinsUntilStakingCloses(t *testing.T) {
	site, node := demo(t)
	tab := site.Open(t, "#/t/OTTER")
	tab.SeeIn("contest", "The challenger leads, but under 0.05 ETH is staked in all", "Holder would win")
	tab.Visit("#/t/CROWN")
	tab.Click("Live challenge")
	tab.SeeIn("dynasty", "The challenger is ahead", "would lose a fifth")
	tab.SeeIn("contest", "The challenger is ahead", "Challenger would win")
	tab.SeeNo("The challenger wins")

	testkit.Check(t, node.Skip(t.Context(), 3*devchain.Day))
	tab.Refresh()
	tab.SeeIn("contest", "The challenger wins", "Challenger wins")
	tab.SeeNo("is ahead")
}

func TestEveryFormThatStakesStatesTheLastSecond(t *testing.T) {
	const risk = "A stranger who tips the result then earns up to 10% in a day"
	site, _ := demo(t)
	tab := site.Open(t, "#/t/CROWN")
	tab.SeeIn("contest", "Stake for the challenger", risk)
	tab.Visit("#/t/HIVE")
	tab.SeeIn("contest", "Join the coalition", risk)
	tab.Visit("#/t/THRONE")
	tab.SeeIn("contest", "Challenge for 0.01 ETH", risk)
	tab.Click("As a coalition")
	tab.SeeIn("contest", "Start the coalition", risk)
	tab.Visit("#/preview")
	tab.SeeIn("result", risk)
}

func TestThePortfolioTellsAHolderWhoIsLosing(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/a")
	tab.Connect("Carol")
	tab.SeeIn("thrones", "You are behind. Defend with 0.06 ETH or more")
	tab.SeeNo("connect a wallet")
	tab.Connect("Erin")
	tab.SeeIn("thrones", "You have lost this challenge")
	tab.Connect("Operator")
	tab.SeeIn("thrones", "$HIVE", "Under challenge")
	tab.SeeNo("You are behind")
}

func TestABackerIsNotToldThatTheyTakeTheThrone(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/CROWN")
	tab.Connect("Newcomer")
	tab.Fill("You pay", "0.25")
	tab.SeeIn("trade", "Exactly 0.25 ETH, about $780.00.")
	tab.Fill("Your stake", "0.1")
	tab.See("Read as 0.1 ETH, about $312.00.")
	tab.Click("Stake for the challenger")
	tab.See("Stake 0.1 ETH to back the challenger for $CROWN", "Your share of the fees None")
}
