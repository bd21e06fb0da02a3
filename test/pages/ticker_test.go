package pages

import (
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/text"
)

func TestARedirectIsInSightForAsLongAsItHolds(t *testing.T) {
	site, node := demo(t)
	tab := site.Open(t, "#/t/CROWN")
	tab.Connect("Carol")
	tab.Click("Claim to another address")
	tab.Fill("Pay to", devchain.Heir.Hex())
	tab.See("Claim ETH fees to 0x7099…79C8")
	tab.SeeNo("Claim to another address") // nothing folds the field away
	tab.Click("Claim ETH fees")
	tab.Send()
	tab.SeeValue("Pay to", devchain.Heir.Hex())

	token := testkit.Must(testkit.Must(node.Throne(t.Context()))(t).Token(t.Context(), "CROWN"))(t)
	for _, lost := range []string{token.Hex(), devchain.BurnAddress.Hex(), node.Deployment.Hook.Hex()} {
		if tab.Fill("Pay to", lost); tab.Enabled("Claim CROWN fees") {
			t.Errorf("fees can be claimed to %s", lost)
		}
	}
	tab.Click("Pay me instead")
	tab.Click("Claim CROWN fees")
	tab.SeeIn("flow", devchain.Carol.Hex())
}

func TestARedirectDoesNotFollowAnOpenReviewToTheNextWallet(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/t/CROWN")
	tab.Connect("Carol")
	tab.Click("Claim to another address")
	tab.Fill("Pay to", devchain.Heir.Hex())
	tab.Click("Claim ETH fees")
	tab.See("Confirm")
	tab.Connect("Alice")
	tab.See("Nothing was sent", "was entered for another wallet")
}

func TestDynastyRowsKeepTheirIdentity(t *testing.T) {
	site, node := demo(t)
	ctx := t.Context()
	throne := testkit.Must(node.Throne(ctx))(t)
	fail := func() {
		id := testkit.Must(throne.Challenge(ctx, devchain.Heir, "THRONE", devchain.Heir))(t)
		testkit.Check(t, node.Skip(ctx, 4*devchain.Day))
		testkit.Must(throne.Registry.Send(ctx, devchain.Heir, "finalize", id))(t)
		testkit.Check(t, node.Skip(ctx, 4*devchain.Day))
	}
	for range 11 {
		fail()
	}
	tab := site.Open(t, "#/t/THRONE")
	tab.Click("Failed challenge")
	tab.See("Export stakers")

	testkit.Must(throne.Challenge(ctx, devchain.Bob, "THRONE", devchain.Bob))(t)
	tab.Refresh()
	tab.SeeIn("dynasty", "Live challenge", "Export stakers")
	tab.Click("Live challenge")
	tab.SeeIn("dynasty", "Staking closed Not yet")

	tab.Click("Older")
	tab.SeeNo("Live challenge")
	tab.SeeNo("Export stakers")
	tab.Click("Failed challenge")
	tab.See("Export stakers")
	if rows := strings.Count(tab.Download("Export the log").Content, "\n"); rows < 12 {
		t.Errorf("the log has %d rows", rows)
	}
}

func TestIncomeFollowsTheReignAndItsSwaps(t *testing.T) {
	site, node := demo(t)
	ctx := t.Context()
	tab := site.Open(t, "#/t/MOON")
	tab.Connect("Dave")
	tab.Click("This reign")
	tab.SeeIn("worth", "In ETH, since")
	tab.Click("Finalize")
	tab.Send()
	_, now, err := node.Head(ctx)
	testkit.Check(t, err)
	since := ", since " + text.DateTime(now)
	tab.SeeIn("worth", "In ETH"+since+" 0 ETH", "In MOON"+since+" 0 MOON")

	throne := testkit.Must(node.Throne(ctx))(t)
	testkit.Check(t, throne.Buy(ctx, devchain.Trader, "MOON", devchain.Ether("1")))
	tab.Refresh()
	tab.SeeIn("worth", "In MOON"+since+" 306,393.28 MOON")
}

func TestTheChallengeFormSaysWhatTheCandidateIs(t *testing.T) {
	site, node := demo(t)
	tab := site.Open(t, "#/t/THRONE")
	for typed, want := range map[string]string{
		devchain.Deployer.Hex(): "already holds this throne", devchain.PlainVault.Hex(): "is a contract",
		devchain.Heir.Hex(): "This is an ordinary wallet", "": "Leave it blank",
	} {
		tab.Fill("Challenger", typed)
		tab.SeeIn("candidate-hint", want)
	}
	tab.Connect("Deployer")
	tab.Click("Challenge your own throne")
	tab.Fill("Challenger", "")
	tab.See("You hold this throne, so name another wallet")

	tab.Connect("Heir")
	tab.Click("Challenge for 0.01 ETH")
	tab.Send()
	for typed, want := range map[string]string{"abc": "abc", "0": "more than zero", "20000": "more ETH than this wallet has"} {
		tab.Fill("Your stake", typed)
		if tab.SeeIn("contest", want); tab.Enabled("Stake for the") {
			t.Errorf("a stake of %q can be sent", typed)
		}
	}
	if calendar := tab.Download("Add the deadlines"); calendar.Name != "THRONE.ics" {
		t.Errorf("the calendar is %s", calendar.Name)
	}

	testkit.Check(t, node.Skip(t.Context(), 3*devchain.Day+devchain.Hour))
	tab.Refresh()
	if tab.See("The result is fixed, and can be applied from"); tab.Enabled("Finalize") {
		t.Error("it can be finalized inside the timelock")
	}
}
