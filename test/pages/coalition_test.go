package pages

import (
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/throne/settle"
)

func TestACoalitionsChallengeLeadsToJoining(t *testing.T) {
	site, node := demo(t)
	tab := site.Open(t, "#/t/HIVE")
	tab.SeeIn("contest", "Staked by 2 members", "3% of the fees", "There is room for 0.75 ETH", "the side that was ahead loses 20%")
	tab.Click("Members and their shares")
	tab.SeeIn("contest", "Organiser, staked 0.1 ETH", "Staked 0.15 ETH")

	tab.Click("Defend, or stake directly")
	tab.SeeIn("contest", "A direct stake earns no fees")
	tab.Click("Back the holder")
	tab.SeeNo("A direct stake earns no fees")

	tab.Click("Share the fees")
	tab.Connect("Newcomer")
	tab.Fill("Your stake", "0.76")
	tab.See("has room for 0.75 ETH more")
	tab.Click("To put the coalition ahead")
	tab.SeeValue("Your stake", "0.050000000000000001")
	tab.Click("Max: Your stake")
	tab.See("The coalition is full.", "Last week this share would have earned")
	tab.Click("Join the coalition")
	tab.Send()
	tab.SeeIn("contest", "Staked by 3 members", "Staked 0.75 ETH", "only a larger defence makes more room")
	tab.SeeIn("purse", "Staked in the coalition", "Stake pays as things stand 0.7725 ETH", "Locked until")

	// The holder answers, and the coalition loses.
	community := testkit.Must(node.Community(t.Context()))(t)
	id := testkit.Must(devchain.Read[*big.Int](t.Context(), testkit.Must(community.LatestCoalition(t.Context()))(t), "id"))(t)
	testkit.Must(community.Registry.Pay(t.Context(), devchain.Operator, devchain.Ether("1"), "stake", id, uint8(0)))(t)
	testkit.Check(t, node.Skip(t.Context(), settle.Window+settle.Timelock))
	tab.Visit("#/a")
	tab.SeeIn("coalitions", "$HIVE", "Stake pays 0.6 ETH")
	tab.Click("Finalize and claim coalition stake")
	tab.Send()
	tab.SeeNo("$HIVE")
}

func TestAReigningCoalitionShowsItsMembersAndPaysThem(t *testing.T) {
	site, node := demo(t)
	tab := site.Open(t, "#/t/GUILD")
	tab.See("A coalition: its members share the fees")
	tab.Click("Members and their shares")
	tab.SeeIn("coalition", "Staked 0.3 ETH, claimed back Fees claimed: ", "Staked 0.25 ETH, not yet claimed back No fees claimed")

	tab.Connect("Dave")
	tab.SeeIn("purse", "Stake pays 0.27 ETH", "Token fees to claim")
	tab.Click("If the token taxes or blocks transfers")
	tab.See("taxed three times")
	tab.Click("Claim only the ETH")
	tab.Send()
	tab.SeeIn("purse", "ETH fees to claim 0 ETH", "Claim coalition fees")
	tab.SeeIn("coalition", "Staked 0.25 ETH, claimed back")

	tab.Connect("Newcomer")
	tab.SeeNo("Token fees to claim")

	// It is named in a challenge that it was not made for.
	community := testkit.Must(node.Community(t.Context()))(t)
	guild := testkit.Must(devchain.Read[common.Address](t.Context(), community.Registry, "beneficiary", devchain.Ticker("GUILD")))(t)
	testkit.Must(community.Challenge(t.Context(), devchain.Heir, "THRONE", guild))(t)
	tab.Visit("#/t/THRONE")
	tab.SeeIn("contest", "Backing it now earns no share of the fees")
	tab.SeeNo("Join the coalition")

	tab.Visit("#/a/" + guild.Hex())
	tab.See("This address is a coalition")
}

func TestWithoutTheFactoryThereAreNoCoalitions(t *testing.T) {
	site, _ := demo(t)
	site.Deployment.CoalitionFactory = common.Address{}
	for route, want := range map[string]string{
		"#/t/THRONE": "Challenge for 0.01 ETH", "#/t/HIVE": "Stake for the challenger", "#/t/GUILD": "Reign 2", "#/a/" + devchain.Dave.Hex(): "$OTTER",
	} {
		tab := site.Open(t, route)
		if tab.See(want); strings.Contains(strings.ToLower(tab.Text("")), "coalition") {
			t.Errorf("%s speaks of coalitions:\n%s", route, tab.Text(""))
		}
	}
}

func TestTheHoldersDefenceFormDoesNotOutlastTheirAccount(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/HIVE")
	tab.Connect("Operator")
	tab.SeeIn("contest", "Stake for the holder")
	tab.Connect("Newcomer")
	tab.SeeIn("contest", "Join the coalition")
}
