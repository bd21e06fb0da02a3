package e2e

import (
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/amount"
	"throne/wasm/vault"
)

func exactIMD(wei *big.Int) string {
	return amount.Exact(*uint256.MustFromBig(wei), vault.Decimals) + " IMD"
}

func TestVaultBuyRedeemTenderAsk(t *testing.T) {
	s, ctx := demoSite(t), t.Context()
	v := testkit.Must(s.chain.Vault(ctx))(t)
	read := func(k devchain.Contract, view string, args ...any) *big.Int {
		return testkit.Must(devchain.Read[*big.Int](ctx, k, view, args...))(t)
	}
	want := func(what string, got, want *big.Int) {
		t.Helper()
		if got.Cmp(want) != 0 {
			t.Fatalf("%s is %s, want %s", what, got, want)
		}
	}
	tab := s.open("#/vault")
	tab.connect("Newcomer")
	tab.seeIn("#history", "Book value per million PERK", "in equal steps of blocks.")

	// The buy's fee defers while IMD blocks the vault, and joins the 2.5 IMD that is pending.
	testkit.Check(t, v.SetBlocked(ctx, v.Hook.Address, true))
	tab.fill("You pay", "100")
	tab.seeIn("#trade", "Vault's fee (1%) 1 IMD")
	tab.click("Buy PERK")
	tab.confirm()
	tab.seeIn("#ledger", "Pending fees 3.5 IMD")
	want("the buyer's IMD", read(v.IMD, "balanceOf", devchain.Newcomer), devchain.Ether("4900"))

	tab.click("Redeem fees")
	tab.waitStage("failed")
	tab.see("IMD refuses transfers from the PoolManager to the vault")
	tab.closeDialog()
	testkit.Check(t, v.SetBlocked(ctx, v.Hook.Address, false))
	testkit.Check(t, v.SetBlocked(ctx, common.HexToAddress("0xdead"), true))
	float := read(v.Hook, "floatBalance")
	tab.click("Redeem fees")
	tab.confirm()
	tab.seeIn("#upkeep", "No fees are pending.")
	want("the float", read(v.Hook, "floatBalance"), float.Add(float, devchain.Ether("1.75")))

	testkit.Check(t, v.SetBlocked(ctx, common.HexToAddress("0xdead"), false))
	tab.seeIn("#upkeep", "Burn due 1.75 IMD")
	tab.click("Send the burn")
	tab.confirm()
	tab.seeIn("#upkeep", "No burn is due.")

	tab.fill("You tender", "1,500,000")
	tab.seeIn("#tender", "Collecting the pool's fees first would raise this payout")
	tab.click("Collect pool fees")
	tab.confirm()
	tab.seeIn("#upkeep", "The pool has no fees to collect.")

	for typed, reason := range map[string]string{"0": "more than 0 PERK", "0.000000000000000001": "too little", "500,000,000": "in your wallet"} {
		tab.fill("You tender", typed)
		tab.seeIn("#tender", reason)
	}
	payout, perk := read(v.Hook, "quoteTender", devchain.Ether("1500000")), read(v.PERK, "balanceOf", devchain.Newcomer)
	tab.fill("You tender", "1,500,000")
	tab.seeIn("#tender", "You receive "+exactIMD(payout), "Selling this PERK in the pool would pay more")
	tab.screenshot("vault")
	tab.click("Tender PERK")
	if reviews := tab.confirm(); !strings.Contains(reviews, "Exactly 1500000 PERK") || !strings.Contains(reviews, "at least "+exactIMD(payout)) {
		t.Errorf("the reviews read:\n%s", reviews)
	}
	tab.until("the form to clear", func() bool { return tab.valueOf("You tender") == "" })
	imd := payout.Add(payout, devchain.Ether("4900"))
	want("the holder's IMD", read(v.IMD, "balanceOf", devchain.Newcomer), imd)
	want("the holder's PERK", read(v.PERK, "balanceOf", devchain.Newcomer), perk.Sub(perk, devchain.Ether("1500000")))

	tab.click("Ask the oracle")
	tab.confirm()
	tab.seeIn("#ask", "Asks 4, the last on", "The vault asks once a week", "names no oracle API")
	want("the asker's IMD", read(v.IMD, "balanceOf", devchain.Newcomer), imd.Add(imd, devchain.Ether("0.1")))
}

func TestVaultAnswerBudgetAndOfflinePreview(t *testing.T) {
	c, ctx := devchain.DemoForTest(t), t.Context()
	var apiIsUp atomic.Bool
	api, node := oracleStandIn(t, c, &apiIsUp), rpcdouble.Start(t, c.URL)
	c.Deployment.RPCURLs, c.Deployment.Vaults[0].OracleAPI = []string{node.URL}, api.URL

	s := siteFor(t, c.Deployment)
	s.chain = c
	tab := s.open("#/vault", deviceScript)
	tab.seeIn("#ask", "The oracle's API could not be read (HTTP 503).")
	if link := tab.eval(`() => document.querySelector("#ask a").href`).Str(); !strings.HasPrefix(link, api.URL+"/intake/31337/0x") {
		t.Errorf("the link is %s", link)
	}
	apiIsUp.Store(true)
	tab.click("Read again")
	tab.seeIn("#ask", "Latest answer: 4.25 IMD, over blocks 10 to 20.")

	tab.keptBudget(node, "the first view", 2)
	read := s.mine()
	tab.click("Refresh")
	tab.see(read)
	tab.keptBudget(node, "a refresh", 1)

	v := testkit.Must(c.Vault(ctx))(t)
	testkit.Must(v.Hook.Send(ctx, devchain.Bob, "redeemPendingFees"))(t)
	payout := testkit.Must(devchain.Read[*big.Int](ctx, v.Hook, "quoteTender", devchain.Ether("777")))(t)

	// The saved snapshot is from before the redemption, which a guarded tender would make by itself.
	node.Fail(rpcdouble.Throttle)
	tab.reload()
	tab.fill("You tender", "777")
	tab.seeIn("#tender", "You receive "+exactIMD(payout), "Fees redeemed first 2.5 IMD", "Sending is off")
	tab.seeIn("#history", "Book value per million PERK")
}

func TestVaultWithoutTheGuardedTender(t *testing.T) {
	s, ctx := demoSite(t), t.Context()
	v := testkit.Must(s.chain.Vault(ctx))(t)
	testkit.Check(t, v.DropGuardedTender(ctx))
	payout := testkit.Must(devchain.Read[*big.Int](ctx, v.Hook, "quoteTender", devchain.Ether("777")))(t)

	tab := s.open("#/vault/" + strings.ToLower(v.Hook.Address.Hex()))
	tab.fill("You tender", "777 PERK")
	tab.seeIn("#tender", "You receive "+exactIMD(payout), "After a redemption", "Redeeming the pending fees first", "has no minimum payout")

	// The hook's code is no longer what deployment.json recorded, so nothing is sent to it.
	tab.connect("Alice")
	tab.click("Tender PERK")
	tab.waitStage("failed")
	tab.seeIn("dialog[open]", "code")
	tab.closeDialog()

	tab.visit("#/vault/" + v.PERK.Address.Hex())
	tab.see("deployment.json lists no vault at " + v.PERK.Address.Hex())
}

// oracleStandIn answers the vault's latest ask in the shape that the oracle's API documents.
func oracleStandIn(t *testing.T, c *devchain.Chain, up *atomic.Bool) *httptest.Server {
	const uuid = "00000000-0000-0000-0000-000000000000"
	v, client := testkit.Must(vault.Find(&c.Deployment, ""))(t), httprpc.NewClient(c.Deployment)
	snapshot := testkit.Must(v.Read(t.Context(), client, common.Address{}))(t)
	ask := testkit.Must(v.Extend(t.Context(), client, &snapshot, vault.History{}, 5))(t).Ask
	intake := testkit.Must(c.Vault(t.Context()))(t).Intake.Address

	replies := map[string]string{
		"/intake/31337/" + ask.Transaction.Hex(): fmt.Sprintf(`{"chainId":31337,"transactionHash":"%s","entries":[{"requestId":"%s",
			"payer":"%s","intake":"%s","admission":{"result":{"kind":"oracle","requestId":"%s"}}}]}`,
			ask.Transaction, ask.RequestID, v.Hook, intake, uuid),
		"/oracle/requests/" + uuid: fmt.Sprintf(`{"id":"%s","chainId":31337,"status":"attested","attestation":{"requestId":"%s",
			"chainId":31337,"answerType":"uint256","answer":"4250000000000000000","fromBlock":10,"toBlock":20}}`, uuid, common.Hash{}),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if !up.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, replies[r.URL.Path])
	}))
	t.Cleanup(server.Close)
	return server
}
