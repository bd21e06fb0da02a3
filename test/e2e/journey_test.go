package e2e

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

// paidBy confirms the action that was just started, and returns what it paid the account, gas aside.
func (b *tab) paidBy(account common.Address) *big.Int {
	b.t.Helper()
	ctx, node := b.t.Context(), b.site.chain
	b.waitStage("reviewing")
	before := testkit.Must(node.Balance(ctx, account))(b.t)
	b.confirm()
	var receipts []struct{ GasUsed, EffectiveGasPrice *hexutil.Big }
	testkit.Check(b.t, node.RPC(ctx, &receipts, "eth_getBlockReceipts", "latest"))
	change := new(big.Int).Mul(receipts[0].GasUsed.ToInt(), receipts[0].EffectiveGasPrice.ToInt())
	return change.Add(change, testkit.Must(node.Balance(ctx, account))(b.t)).Sub(change, before)
}

func wantWei(t *testing.T, what string, got, want *big.Int) {
	t.Helper()
	if got.Cmp(want) != 0 {
		t.Fatalf("%s: %s wei, want %s", what, got, want)
	}
}

func spent(wei *big.Int) *big.Int { return new(big.Int).Neg(wei) }

func (b *tab) skipToFinalization() {
	b.t.Helper()
	b.click("Skip 3 days")
	b.seeIn("#contest", "Can be finalized in", "The result is fixed")
	b.click("Skip 1 day")
	b.seeIn("#contest", "Ready to finalize")
}

func TestAnOrganiserTakesTheThrone(t *testing.T) {
	site, ctx, ticker := demoSite(t), t.Context(), devchain.Ticker("THRONE")
	contracts := testkit.Must(site.chain.Throne(ctx))(t)
	token := testkit.Must(contracts.Token(ctx, "THRONE"))(t)
	tab := site.open("#/t/THRONE")
	tab.see("Throne Demo", "0xf39F…2266", "Open to challenge", "How it works", token.Hex())

	tab.connect("Newcomer")
	tab.fill("Challenger", devchain.Heir.Hex())
	tab.see("This is an ordinary wallet")
	tab.click("Challenge for 0.01 ETH")
	wantWei(t, "the bond", tab.paidBy(devchain.Newcomer), spent(devchain.Ether("0.01")))

	tab.seeIn("#contest", "Staking closes in", "under 0.05 ETH is staked in all")
	tab.fill("Your stake", "0.05")
	tab.click("Stake for the challenger")
	wantWei(t, "the stake", tab.paidBy(devchain.Newcomer), spent(devchain.Ether("0.05")))

	tab.connect("Bob")
	tab.click("Back the holder")
	tab.fill("Your stake", "0,02")
	tab.seeIn("#contest", "0.016 ETH")
	tab.screenshot("stake")
	tab.click("Stake for the holder")
	wantWei(t, "the defence", tab.paidBy(devchain.Bob), spent(devchain.Ether("0.02")))

	tab.skipToFinalization()
	tab.clickIn("#contest", "Finalize")
	wantWei(t, "finalizing", tab.paidBy(devchain.Bob), new(big.Int))
	tab.seeIn(".holder", "0x7099…79C8", "Reign 2")

	tab.click("Claim stake")
	wantWei(t, "the loser's claim", tab.paidBy(devchain.Bob), big.NewInt(16_000_000_000_000_000))
	tab.connect("Newcomer")
	tab.click("Claim stake")
	wantWei(t, "the winner's claim", tab.paidBy(devchain.Newcomer), big.NewInt(62_000_000_000_000_000))

	testkit.Check(t, contracts.Buy(ctx, devchain.Trader, "THRONE", devchain.Ether("1")))
	testkit.Check(t, contracts.Sell(ctx, devchain.Trader, "THRONE", devchain.Ether("1000000")))
	owed := func(currency common.Address) *big.Int {
		return testkit.Must(devchain.Read[*big.Int](ctx, contracts.Hook, "crownOwed", devchain.Heir, currency))(t)
	}
	owedETH, owedToken := owed(common.Address{}), owed(token)
	erc20 := testkit.Must(site.chain.At(ctx, "ThroneToken", token))(t)
	tab.connect("Heir")
	tab.seeIn("#purse", "ETH fees owed")
	tab.screenshot("fees")
	tab.click("Claim ETH fees")
	wantWei(t, "the ETH fees", tab.paidBy(devchain.Heir), owedETH)
	tab.click("Claim THRONE fees")
	tab.confirm()
	wantWei(t, "the token fees", testkit.Must(devchain.Read[*big.Int](ctx, erc20, "balanceOf", devchain.Heir))(t), owedToken)

	if after := testkit.Must(devchain.Read[common.Address](ctx, contracts.Registry, "token", ticker))(t); after != token {
		t.Errorf("the token changed from %s to %s", token, after)
	}
}

func TestAHolderDefendsTheThrone(t *testing.T) {
	site, ctx := demoSite(t), t.Context()
	contracts := testkit.Must(site.chain.Throne(ctx))(t)
	id := testkit.Must(contracts.Challenge(ctx, devchain.Alice, "THRONE", devchain.Alice))(t)
	testkit.Must(contracts.Registry.Pay(ctx, devchain.Alice, devchain.Ether("0.02"), "stake", id, uint8(1)))(t)

	tab := site.open("#/t/throne")
	tab.connect("Deployer")
	tab.click("Back the holder")
	tab.fill("Your stake", "0.02")
	tab.seeIn("#contest", "supplies the quorum")

	testkit.Must(contracts.Registry.Pay(ctx, devchain.Alice, devchain.Ether("0.04"), "stake", id, uint8(1)))(t)
	tab.click("Refresh")
	tab.seeIn("#contest", "The challenger is ahead")
	tab.click("To defend the throne")
	if got := tab.valueOf("Your stake"); got != "0.07" {
		t.Fatalf("the least defence is %q, want 0.07", got)
	}
	tab.click("Stake for the holder")
	wantWei(t, "the defence", tab.paidBy(devchain.Deployer), spent(devchain.Ether("0.07")))
	tab.seeIn("#contest", "The sides are level, so the holder would stay")

	tab.skipToFinalization()
	tab.clickIn("#purse", "Finalize and claim")
	wantWei(t, "the stake and its bonus", tab.paidBy(devchain.Deployer), devchain.Ether("0.077"))
	tab.seeIn("#contest", "Cooling down", "Open to challenge in", "the next must wait 3 days")
	tab.seeIn(".holder", "0xf39F…2266", "Reign 1")
	tab.seeIn("#dynasty", "Failed challenge")
}
