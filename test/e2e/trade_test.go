package e2e

import (
	"math/big"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/chain/bind/erc20"
)

var quotedAmount = regexp.MustCompile(`Quoted at ([0-9.]+) `)

// quoted waits for the trade panel to quote the typed amount, and returns its quote in 18-decimal base units.
func (b *tab) quoted(typed string) *big.Int {
	b.t.Helper()
	b.seeIn("#trade", typed, "Quoted at")
	return devchain.Ether(quotedAmount.FindStringSubmatch(b.text("#trade"))[1])
}

// A holding is an account's ETH and tokens at one block.
type holding struct {
	site           *site
	account, token common.Address
	block          uint64
	eth, tokens    *big.Int
}

func (s *site) holding(account common.Address, symbol string) holding {
	ctx := s.t.Context()
	h := holding{site: s, account: account, token: testkit.Must(testkit.Must(s.chain.Throne(ctx))(s.t).Token(ctx, symbol))(s.t)}
	return h.now()
}

func (h holding) now() holding {
	t, c := h.site.t, h.site.chain
	var err error
	h.block, _, err = c.Head(t.Context())
	testkit.Check(t, err)
	h.eth = testkit.Must(c.Balance(t.Context(), h.account))(t)
	h.tokens = new(big.Int).SetBytes(testkit.Must(c.Call(t.Context(), devchain.Tx{To: h.token, Data: erc20.At(h.token).BalanceOf(h.account).Data}))(t))
	return h
}

// wantChange checks what the account has gained since the last check, gas aside. Only it may have sent anything.
func (h *holding) wantChange(eth, tokens *big.Int) {
	t := h.site.t
	t.Helper()
	now := h.now()
	gotETH, gotTokens := new(big.Int).Sub(now.eth, h.eth), new(big.Int).Sub(now.tokens, h.tokens)
	for block := h.block + 1; block <= now.block; block++ {
		var receipts []devchain.Receipt
		testkit.Check(t, h.site.chain.RPC(t.Context(), &receipts, "eth_getBlockReceipts", hexutil.Uint64(block)))
		for _, receipt := range receipts {
			gotETH.Add(gotETH, receipt.Fee())
		}
	}
	if gotETH.Cmp(eth) != 0 || gotTokens.Cmp(tokens) != 0 {
		t.Fatalf("gained %s wei and %s token units, want %s and %s", gotETH, gotTokens, eth, tokens)
	}
	*h = now
}

func wantInReview(t *testing.T, reviews string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(reviews, text) {
			t.Errorf("no %q in the reviews:\n%s", text, reviews)
		}
	}
}

func TestBuyingAndSellingPayWhatThePanelQuotes(t *testing.T) {
	s := demoSite(t)
	b := s.open("#/t/THRONE")
	b.connect("Newcomer")
	b.seeIn("#trade", "You have 0 THRONE")
	wallet := s.holding(devchain.Newcomer, "THRONE")

	b.typeKeys("You pay", "0,5")
	bought := b.quoted("Exactly 0.5 ETH")
	b.seeIn("#trade", "Throne's fee (1%)", "Price impact", "Minimum received")
	b.screenshot("trade-buy")
	b.click("Buy THRONE")
	b.waitStage("reviewing")
	b.screenshot("trade-review")
	wantInReview(t, b.confirm(), "Buy THRONE with 0.5 ETH", "Minimum received", "Valid until")
	wallet.wantChange(spent(devchain.Ether("0.5")), bought)
	b.seeIn("#trade", "Enter what you pay")

	// An exact output sends more ETH than it needs, and the rest must come back.
	b.fill("You receive", "1000000")
	cost := b.quoted("Exactly 1000000 THRONE")
	b.click("Buy THRONE")
	wantInReview(t, b.confirm(), "Maximum paid")
	wallet.wantChange(spent(cost), devchain.Ether("1000000"))
	b.seeIn("#trade", "Enter what you pay")

	b.clickIn("#trade", "Sell")
	b.clickIn("#trade", "Max")
	proceeds := b.quoted("Exactly " + b.valueOf("You pay"))
	b.click("Sell THRONE")
	wantInReview(t, b.confirm(), "for Permit2", "Permit the router", "Expires", "Minimum received")
	wallet.wantChange(proceeds, spent(wallet.tokens))
}

func TestTypingATradeCostsNoRequest(t *testing.T) {
	const pollInterval = 12 * time.Second
	b := demoSite(t).open("#/t/ACORN")
	b.seeIn("#trade", "Price")
	reads := func() (count int) {
		for _, request := range b.requestsSoFar("POST") {
			count += strings.Count(request.PostData, `"eth_call"`)
		}
		return count
	}
	start, before := time.Now(), reads()
	if before == 0 {
		t.Fatal("the page's own read was not counted")
	}

	typed := "0.1234567891234567"
	b.typeKeys("You pay", typed[:2])
	last := new(big.Int)
	for i := 2; i < len(typed); i++ {
		testkit.Check(t, b.page.InsertText(typed[i:i+1]))
		quote := b.quoted("Exactly " + typed[:i+1] + " ETH")
		if quote.Cmp(last) <= 0 {
			t.Fatalf("%s ETH is quoted at %s, no more than the %s before it", typed[:i+1], quote, last)
		}
		last = quote
	}
	// The page's own polling goes on, and its first view may still be reading history.
	allowed := 2 + int(time.Since(start)/pollInterval)
	if sent := reads() - before; sent > allowed {
		t.Errorf("%d keystrokes cost %d reads", len(typed), sent)
	}

	b.clickIn("#trade", "Sell")
	b.fill("You pay", "5")
	b.seeIn("#trade", "The pool has no ETH to pay out yet")
}

func TestTheQuoterAnswersBeyondTheKnownLiquidity(t *testing.T) {
	s := demoSite(t)
	ctx, c := t.Context(), s.chain
	token := s.holding(devchain.Newcomer, "ACORN").token
	launcher := testkit.Must(c.At(ctx, "ThroneLauncher", c.Deployment.Launcher))(t)
	key := testkit.Must(launcher.Call(ctx, "poolKey", token))(t)[0]

	// A stranger bids for the token with ETH, below the opening price, where the launch put nothing.
	positions := testkit.Must(c.Deploy(ctx, devchain.Bob, "@uniswap/v4-core/out/PoolModifyLiquidityTest.sol/PoolModifyLiquidityTest.json", c.Deployment.PoolManager))(t)
	testkit.Must(positions.Pay(ctx, devchain.Bob, devchain.Ether("100"), "modifyLiquidity0", key, struct {
		TickLower, TickUpper, LiquidityDelta *big.Int
		Salt                                 [32]byte
	}{big.NewInt(200_000), big.NewInt(220_000), devchain.Ether("10000"), [32]byte{}}, []byte{}))(t)
	testkit.Check(t, testkit.Must(c.Throne(ctx))(t).Buy(ctx, devchain.Newcomer, "ACORN", devchain.Ether("0.01")))

	b := s.open("#/t/ACORN")
	b.clickIn("#trade", "Sell")
	b.fill("You receive", "0.05")
	b.seeIn("#trade", "Exactly 0.05 ETH", "Quoted at", "Maximum paid")
	b.fill("You receive", "50")
	b.seeIn("#trade", "Partial fill", "can be filled")
	b.screenshot("trade-partial")
}
