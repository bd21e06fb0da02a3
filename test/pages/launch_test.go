package pages

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func TestChangingWhatIsPricedKeepsThePrice(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/launch/GOOSE")
	opening := tab.Text("launch-price-hint")
	tab.Click("Price one token")
	tab.Click("Price one token")
	tab.SeeValue("Opening price of one token", "0.00000001")
	if now := tab.Text("launch-price-hint"); now != opening || !strings.Contains(now, "really opens at") {
		t.Errorf("%q became %q", opening, now)
	}

	tab.Fill("Opening price", "0.000000004")
	tab.Click("Price them all")
	tab.SeeValue("Opening price of all", "4")

	tab.Fill("Supply", "3 000 000")
	tab.Click("Price one token")
	tab.SeeValue("Opening price", "0.0000013333333")
	tab.Click("Price them all")
	tab.SeeValue("Opening price", "4")

	tab.Fill("Supply", "")
	tab.Click("Price one token")
	tab.SeeValue("Opening price", "") // with no supply to convert by, the 4 must not become one token's price
}

func TestALaunchChecksItsSymbolAndEndsOnAFreshForm(t *testing.T) {
	site, _ := demo(t)
	tab := site.Open(t, "#/launch")
	tab.Connect("Newcomer")
	tab.Fill("Name", "Moon again")
	tab.Fill("Symbol", "moon")
	if tab.See("$MOON is taken"); tab.Enabled("Launch $MOON") {
		t.Error("a taken ticker can be launched")
	}
	tab.Fill("Symbol", "m00n")
	tab.See("$M00N is free", "looks like $MOON")
	tab.Click("Price one token")
	tab.Click("Launch $M00N")
	tab.Send()
	tab.SeeValue("Symbol", "")
	tab.SeeValue("Opening price of all", "10")
}

func TestOneWalletRegistersATokenAndAnotherOpensItsPool(t *testing.T) {
	site, node := demo(t)
	token := testkit.Must(node.Deploy(t.Context(), devchain.Newcomer, "ThroneToken", "Old Oak", "oak", devchain.Ether("1000000")))(t)
	tab := site.Open(t, "#/launch/"+devchain.Bob.Hex())
	tab.See("does not answer as a token")
	tab.Connect("Alice")
	tab.Fill("Token address", token.Address.Hex())
	tab.Fill("First holder", devchain.Newcomer.Hex())
	tab.Click("Register $OAK")
	tab.Send()

	tab.Fill("Seed", "2000000")
	if tab.Fill("Opening price", "4"); tab.Enabled("Open the pool") {
		t.Error("a wallet that does not hold the throne can open its pool")
	}
	tab.Connect("Newcomer")
	tab.SeeValue("Seed", "")
	tab.Click("Max")
	tab.Fill("Opening price", "4")
	tab.Click("Price one token")
	tab.SeeValue("Opening price", "0.000004")
	tab.Click("Open the pool")
	tab.Send()
	tab.Click("Trade it")
	tab.See("(100% of the supply) is locked in this pool")
}

func TestALauncherBuysFirstInTheSameTransaction(t *testing.T) {
	site, node := demo(t)
	tab := site.Open(t, "#/launch/USDC")
	tab.See("$USDC is also the symbol of a well-known asset")
	tab.SeeIn("launch-price-hint", "The first 1 ETH buys 89.86M USDC (8.98%)")
	tab.Fill("Opening price", "1")
	tab.SeeIn("launch-price-hint", "(49.39%)")

	tab.Connect("Newcomer")
	tab.Fill("Name", "Golden Goose")
	tab.Fill("Symbol", "GOOSE")
	tab.Fill("Opening price", "10")
	tab.Fill("Your first buy", "1")
	const received = "89869039.083351499265807191"
	tab.See("$GOOSE is free", received+" GOOSE", "8.98% of the supply")
	tab.SeeIn("new-token", "Locked for good 909,223,192")
	tab.SeeNo("First 1 ETH buys")
	tab.Click("Launch $GOOSE and buy")
	tab.Send()
	tab.Visit("#/t/GOOSE")
	tab.SeeIn("trade", "You have 89.86M GOOSE")

	node.Deployment.LaunchAndBuy = common.Address{}
	tab = site.Open(t, "#/launch")
	tab.See("Supply")
	tab.SeeNo("Your first buy")
}
