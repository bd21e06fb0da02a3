package pages

import (
	"fmt"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func TestASharedLinkFillsInTheStakeOnce(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/CROWN")
	tab.Click("Share")
	tab.Click("Suggest a stake")
	tab.Click("Holder")
	tab.Fill("Amount to suggest", "lots")
	tab.SeeNo("Copy the link")
	tab.Fill("Amount to suggest", "0,25")
	tab.SeeIn("share-link", "&side=reigning&stake=0.25")
	tab.Click("Copy the link")
	tab.Until("the link to be copied", func() bool { return tab.Clipboard() != "" })
	route := strings.TrimPrefix(tab.Clipboard(), "https://throne.example/")

	tab = site.Open(t, strings.ReplaceAll(route, "&", "&amp;")+"&to="+devchain.Heir.Hex()+"!")
	tab.SeeValue("Your stake", "0.25")
	tab.See("Your link suggests 0.25 ETH")
	tab.Connect("Alice")
	tab.Click("Stake for the holder")
	tab.Send()
	tab.SeeValue("Your stake", "")

	tab.Visit("#/t/CROWN?stake=5")
	tab.See("suggests an amount but no side")
	tab.SeeValue("Your stake", "")
}

func TestTheCardCallsATieLevel(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/CROWN?side=holder&stake=0.06")
	tab.Connect("Alice")
	tab.Click("Stake for the holder")
	tab.Send()
	tab.Click("Share")
	tab.SeeIn("share-card", "The sides are level")
}

func TestALinkForACoalitionLeadsToJoining(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/HIVE?side=challenger&stake=0.02")
	tab.See("Your link suggests 0.02 ETH, about $62.40. There is room for")
	tab.Visit("#/t/HIVE?side=holder&stake=0.03")
	tab.See("Your link suggests 0.03 ETH", "Stake for the holder")
}

func TestALinkOutlivesItsChallenge(t *testing.T) {
	site, node := demo(t)
	ctx := t.Context()
	throne := testkit.Must(node.Throne(ctx))(t)
	first := testkit.Must(throne.Challenge(ctx, devchain.Heir, "THRONE", devchain.Heir))(t)
	tab := site.Open(t, fmt.Sprint("#/t/THRONE?challenge=", first, "&side=challenger&stake=1"))
	tab.SeeValue("Your stake", "1")
	tab.SeeNo("The challenge in your link")

	for id, failed := first, 1; failed <= 11; failed++ { // until it is older than any that the page reads
		testkit.Check(t, node.Skip(ctx, 4*devchain.Day))
		testkit.Must(throne.Registry.Send(ctx, devchain.Heir, "finalize", id))(t)
		testkit.Check(t, node.Skip(ctx, 4*devchain.Day))
		id = testkit.Must(throne.Challenge(ctx, devchain.Carol, "THRONE", devchain.Carol))(t)
		if failed == 1 || failed == 11 {
			tab = tab.Reload()
			tab.SeeIn("arrival", "It is over", "Failed challenge", "0x7099…79C8")
			tab.SeeValue("Your stake", "")
		}
	}
	tab.SeeIn("arrival", "Export stakers as CSV")
	tab.Click("Copy a link to this challenge")
	tab.Until("the link to be copied", func() bool { return tab.Clipboard() != "" })
	if want := fmt.Sprint("https://throne.example/#/t/THRONE?challenge=", first); tab.Clipboard() != want {
		t.Errorf("copied %s, want %s", tab.Clipboard(), want)
	}

	for _, other := range []any{first, 999} {
		tab.Visit(fmt.Sprint("#/t/CROWN?challenge=", other))
		tab.See(fmt.Sprint("$CROWN has no challenge ", other))
	}
}
