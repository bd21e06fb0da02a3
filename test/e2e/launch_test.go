package e2e

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func TestALauncherLaunchesBuysFirstAndClaimsTheFees(t *testing.T) {
	s := demoSite(t)
	b := s.open("#/launch")
	b.connect("Newcomer")

	b.fill("Symbol", "moon")
	b.see("$MOON is taken", "See who holds $MOON")
	b.typeKeys("Symbol", "m00n")
	b.see("$M00N is free", "looks like $MOON")
	b.fill("Name", "Moon <b>again</b>")
	b.fill("Throne's fee", "6")
	b.see("The fee can be at most 5%")
	b.fill("Throne's fee", "2,5")
	b.fill("Opening price", "2")
	b.see("really opens at 0.0000000019823 ETH", "locked in the pool for good", "The throne can be taken")
	b.screenshot("launch")

	b.click("Launch $M00N")
	b.waitStage("reviewing")
	wantInReview(t, b.text("dialog[open]"), "Moon <b>again</b>", "0.0000000019823 ETH", "2.5%", devchain.Newcomer.Hex(), "looks like $MOON")
	b.screenshot("launch-review")
	b.accept()
	b.waitStage("done")
	b.click("Open $M00N")
	b.see("Liquidity is locked for good", "$M00N is live", "Share its link")
	b.seeIn("#trade", "0.0₈1982 ETH", "You have 0 M00N")
	wallet := s.holding(devchain.Newcomer, "M00N")

	b.fill("You pay", "0.1")
	bought := b.quoted("Exactly 0.1 ETH")
	b.click("Buy M00N")
	b.confirm()
	wallet.wantChange(spent(devchain.Ether("0.1")), bought)
	b.seeIn("#trade", "Enter what you pay")

	// The cut of an exact output is in ETH, so the holder now earns both currencies.
	b.fill("You receive", "1e6")
	cost := b.quoted("Exactly 1000000 M00N")
	b.click("Buy M00N")
	b.confirm()
	wallet.wantChange(spent(cost), devchain.Ether("1000000"))

	hook := testkit.Must(s.chain.Throne(t.Context()))(t).Hook
	owed := func(currency common.Address) *big.Int {
		return testkit.Must(devchain.Read[*big.Int](t.Context(), hook, "crownOwed", devchain.Newcomer, currency))(t)
	}
	ethCut, tokenCut := owed(common.Address{}), owed(wallet.token)
	if ethCut.Sign() == 0 || tokenCut.Sign() == 0 {
		t.Fatalf("the holder is owed %s wei and %s token units", ethCut, tokenCut)
	}
	b.click("Claim ETH fees")
	b.confirm()
	b.click("Claim M00N fees")
	b.confirm()
	wallet.wantChange(ethCut, tokenCut)
}

func TestAnExistingTokenIsRegisteredAndGetsItsPool(t *testing.T) {
	s := demoSite(t)
	token := testkit.Must(s.chain.Deploy(t.Context(), devchain.Newcomer, "ThroneToken", "Old Oak", "oak", devchain.Ether("1000000")))(t)
	b := s.open("#/launch")
	b.resize(phone)
	b.connect("Newcomer")
	b.click("Existing token")

	b.fill("Token address", devchain.Bob.Hex())
	b.see("does not answer as a token")
	b.fill("Token address", token.Address.Hex())
	b.see("It calls itself “Old Oak”. $OAK is free.")
	b.screenshot("launch-register")
	b.click("Register $OAK")
	b.confirm()

	b.visit("#/t/OAK")
	b.see("This ticker has no pool yet")
	b.see("This token is unvetted")
	b.click("open the pool")
	b.fill("Seed", "2000000")
	b.fill("Opening price", "4")
	b.see("The wallet holds only 1000000 OAK")
	b.fill("Seed", "400000")
	b.see("really opens at 0.0000099")
	b.screenshot("launch-open-pool")
	wallet := s.holding(devchain.Newcomer, "OAK")
	b.click("Open the pool")
	wantInReview(t, b.confirm(), "Approve 400,000.00 OAK for the launcher", "The seed is locked in the pool for good")
	wallet.wantChange(new(big.Int), spent(devchain.Ether("400000")))

	b.click("Trade it")
	b.see("A seed of 400,000.00 OAK (40% of the supply) is locked in this pool for good")
	b.seeIn("#trade", "You have 600,000.00 OAK")
	b.fill("You pay", "0.2")
	bought := b.quoted("Exactly 0.2 ETH")
	b.click("Buy OAK")
	b.confirm()
	wallet.wantChange(spent(devchain.Ether("0.2")), bought)
}
