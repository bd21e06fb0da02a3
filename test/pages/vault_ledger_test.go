package pages

import (
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/amount"
)

func TestTheVaultsPageAccountsForItsUpkeep(t *testing.T) {
	site, node := demo(t)
	ctx, dead := t.Context(), common.HexToAddress("0xdead")
	v := testkit.Must(node.Vault(ctx))(t)
	read := func(k devchain.Contract, view string, args ...any) *big.Int {
		return testkit.Must(devchain.Read[*big.Int](ctx, k, view, args...))(t)
	}
	short := func(wei *big.Int) string { return amount.Short(*uint256.MustFromBig(wei), 18) }
	tab := site.Open(t, "#/vault")
	tab.Connect("Newcomer")
	tab.SeeIn("accounts", "Paid for tenders − ", "Paid for asks − 1.8 IMD", "Still pending − 1.25 IMD")

	// A tender would redeem the pending fees first, so it pays what the vault quotes once they are redeemed.
	testkit.Check(t, v.SetBlocked(ctx, dead, true))
	tab.SeeIn("ledger", "pending fees included")
	before := tab.Text("ledger")
	tab.Click("Redeem fees")
	tab.Send()
	tab.SeeNo("pending fees included")
	if want := "Book value " + short(read(v.Hook, "quoteTender", devchain.Ether("1000000"))) + " IMD"; !strings.Contains(before, want) {
		t.Errorf("no %q in %q", want, before)
	}

	testkit.Check(t, v.SetBlocked(ctx, dead, false))
	tab.Click("Send the burn")
	tab.SeeIn("flow", "The vault burns 1.25 IMD")
	tab.Click("Confirm")
	tab.See("The vault burned 1.25 IMD.")
	tab.Click("Back to the page")

	imd, perk := read(v.IMD, "balanceOf", v.Hook.Address), read(v.PERK, "balanceOf", dead)
	tab.Click("Collect pool fees")
	tab.Send()
	tab.SeeIn("accounts",
		"Pool fees and gifts + "+short(imd.Sub(read(v.IMD, "balanceOf", v.Hook.Address), imd))+" IMD",
		"Burned from pool fees or by holders − "+short(perk.Sub(read(v.PERK, "balanceOf", dead), perk))+" PERK")
}
