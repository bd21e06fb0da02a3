package e2e

import (
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

// figure reads the exact value of the amount that a list of facts shows beside a label.
func (b *tab) figure(selector, label string) *big.Int {
	b.t.Helper()
	b.seeIn(selector, label)
	shown := b.eval(`(selector, label) => [...document.querySelectorAll(selector + " dt")].find(dt => words(dt) === label).nextElementSibling.querySelector(".amount").title`, selector, label)
	digits, _, _ := strings.Cut(shown.Str(), " ")
	return devchain.Ether(digits)
}

func TestACoalitionTakesTheThroneAndSharesItsFeesOnAPhone(t *testing.T) {
	site, ctx := demoSite(t), t.Context()
	contracts := testkit.Must(site.chain.Community(ctx))(t)
	tab := site.open("#/t/THRONE")
	tab.resize(phone)

	tab.connect("Newcomer")
	tab.click("As a coalition")
	tab.typeKeys("Your stake", "0,1")
	tab.fill("Organiser's fee", "5")
	tab.seeIn("#contest", "100%", "5%, included in your share", "Last week this share would have earned", "can never be replaced")
	tab.screenshot("coalition-start")
	tab.click("Start the coalition")
	wantWei(t, "the organiser's stake", tab.paidBy(devchain.Newcomer), spent(devchain.Ether("0.1")))

	tab.click("Skip 1 day")
	tab.connect("Heir")
	tab.fill("Your stake", "0.2")
	tab.seeIn("#contest", "Staked by 1 member", "5%, already taken off", "At worst, once it is full", "History, not a forecast")
	tab.click("Join the coalition")
	wantWei(t, "the first join", tab.paidBy(devchain.Heir), spent(devchain.Ether("0.2")))

	id := testkit.Must(devchain.Read[*big.Int](ctx, contracts.Registry, "challengeCount"))(t)
	testkit.Must(contracts.Registry.Pay(ctx, devchain.Deployer, devchain.Ether("0.4"), "stake", id, uint8(0)))(t)
	tab.connect("Trader")
	tab.seeIn("#contest", "To put the coalition ahead")
	tab.fill("Your stake", "0.4")
	tab.seeIn(`[data-end="win"]`, "Exactly 0.422857142857142857 ETH")
	tab.seeIn(`[data-end="lose"]`, "0.32 ETH")
	tab.see("Last week this share would have earned")
	tab.screenshot("coalition-join")
	tab.click("Join the coalition")
	tab.waitStage("reviewing")
	tab.screenshot("coalition-review")
	wantWei(t, "the second join", tab.paidBy(devchain.Trader), spent(devchain.Ether("0.4")))

	tab.click("Skip 3 days")
	tab.clickIn("#contest", "Finalize")
	tab.confirm()
	tab.seeIn("#coalition", "Held by a coalition", "Staked by 3 members")
	testkit.Check(t, contracts.Buy(ctx, devchain.Alice, "THRONE", devchain.Ether("2")))
	testkit.Check(t, contracts.Sell(ctx, devchain.Alice, "THRONE", devchain.Ether("50000000")))

	token := testkit.Must(site.chain.At(ctx, "ThroneToken", testkit.Must(contracts.Token(ctx, "THRONE"))(t)))(t)
	tokensOf := func(account common.Address) *big.Int {
		return testkit.Must(devchain.Read[*big.Int](ctx, token, "balanceOf", account))(t)
	}
	for _, member := range []struct {
		name, stakePays, route string
		address                common.Address
	}{
		{"Heir", "0.211428571428571428", "#/t/THRONE", devchain.Heir},
		{"Newcomer", "0.105714285714285714", "#/t/THRONE", devchain.Newcomer},
		{"Trader", "0.422857142857142857", "#/a", devchain.Trader},
	} {
		const part = "[data-membership]"
		tab.visit(member.route)
		tab.connect(member.name)
		tab.seeIn(part, member.stakePays+" ETH", "Claim stake and fees")
		eth, tokens := tab.figure(part, "ETH fees to claim"), tab.figure(part, "Token fees to claim")
		if eth.Sign() == 0 || tokens.Sign() == 0 {
			t.Fatalf("%s is shown fees of %s wei and %s of the token", member.name, eth, tokens)
		}
		tab.click("Members and their shares")
		tab.see("Organiser, staked 0.1 ETH")
		tab.screenshot("coalition-claim-" + member.name)
		tab.click("Members and their shares")

		tokens.Add(tokens, tokensOf(member.address))
		tab.click("Claim stake and fees")
		wantWei(t, member.name+"'s ETH", tab.paidBy(member.address), eth.Add(eth, devchain.Ether(member.stakePays)))
		wantWei(t, member.name+"'s tokens", tokensOf(member.address), tokens)
	}
}
