package e2e

import (
	"math/big"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/amount"
)

// laggableSite is a proxiedSite with enough blocks that a lagging node has state to serve.
func laggableSite(t *testing.T) (*site, *rpcdouble.Proxy) {
	site, proxy := proxiedSite(t)
	testkit.Check(t, site.chain.Mine(t.Context(), 2*rpcdouble.LagBlocks))
	return site, proxy
}

// figures are the exact values behind a ticker page's headline numbers, and the block that it says they are from.
type figures struct {
	Block                                          uint64
	Holder, Accrued, Claimed, Challenger, Reigning string
}

// recordFigures notes them after every change to the page, however brief.
const recordFigures = `
	window.shown = [];
	new MutationObserver(() => {
		const block = document.querySelector(".feed")?.textContent.match(/block (\d+)/)?.[1];
		if (!block) return;
		const exact = selector => document.querySelector(selector)?.title ?? "";
		const figures = JSON.stringify({
			Block: Number(block),
			Holder: exact(".holder-address .address"),
			Accrued: exact(".holder-fees > :nth-child(2) .amount"),
			Claimed: exact(".holder-fees > :nth-child(3) .amount"),
			Challenger: exact("#contest .stake-sides .challenger .amount"),
			Reigning: exact("#contest .stake-sides .reigning .amount"),
		});
		if (figures !== shown.at(-1)) shown.push(figures);
	}).observe(document, {subtree: true, childList: true, characterData: true, attributes: true})`

// shownFigures returns what recordFigures saw, and fails if the page ever went back to an older block.
func (b *tab) shownFigures() (shown []figures) {
	b.t.Helper()
	testkit.Check(b.t, b.eval(`() => shown.map(text => JSON.parse(text))`).Unmarshal(&shown))
	for i := 1; i < len(shown); i++ {
		if shown[i].Block < shown[i-1].Block {
			b.t.Errorf("the page went from block %d back to %d", shown[i-1].Block, shown[i].Block)
		}
	}
	if len(shown) < 2 {
		b.t.Fatalf("only %d states of the page were recorded", len(shown))
	}
	return shown
}

// loseTwoSends makes sure of both dangerous faults, whatever the seed: the first send never arrives,
// and the reply to the first that does arrive is lost.
const loseTwoSends = `{
	const real = fetch;
	window.lost = [];
	window.fetch = async (url, options) => {
		const send = options?.body?.includes("eth_sendTransaction");
		if (send && lost.length === 0) throw lost.push("request");
		const response = await real(url, options);
		if (send && lost.length === 1 && (await response.clone().text()).includes('"result":"0x')) throw lost.push("reply");
		return response;
	};
}`

// faultyRun plays a visitor who perseveres, and keeps the true figures of every block.
type faultyRun struct {
	*tab
	throne  devchain.Throne
	account common.Address
	truth   []figures
	// turnTo makes the wallet act as an account.
	turnTo func(name string, account common.Address)
}

func exactETH(wei *big.Int) string { return amount.ExactETH(*uint256.MustFromBig(wei)) }

// note records the chain as it is now. Holder and stakes are what the story says they must be.
func (r *faultyRun) note(holder common.Address, challenger, reigning string) {
	t := r.t
	block, _, err := r.site.chain.Head(t.Context())
	testkit.Check(t, err)
	fees := func(method string) string {
		return exactETH(testkit.Must(devchain.Read[*big.Int](t.Context(), r.throne.Hook, method, devchain.Ticker("THRONE"), common.Address{}))(t))
	}
	r.truth = append(r.truth, figures{block, holder.Hex(), fees("crownPaid"), fees("crownClaimed"), challenger, reigning})
}

func (r *faultyRun) become(name string, account common.Address) {
	r.turnTo(name, account)
	r.account = account
}

func (r *faultyRun) nonce() (n hexutil.Uint64) {
	testkit.Check(r.t, r.site.chain.RPC(r.t.Context(), &n, "eth_getTransactionCount", r.account, "pending"))
	return n
}

// perform takes the action behind a button to its end, and returns its review. The visitor tries
// again after a failure; when the page is uncertain, only if their account shows nothing sent.
func (r *faultyRun) perform(button string) (review string) {
	r.t.Helper()
	before := r.nonce()
	r.until("the action "+button+" to start", func() bool { // a failed read disables the button for a while
		return r.eval(`label => !!document.querySelector("#flow") || void button("main", label)?.click()`, button).Bool()
	})
	for stage := ""; stage != "done"; {
		switch stage = r.waitStage("reviewing", "failed", "uncertain", "done"); {
		case stage == "reviewing":
			review = r.text("#flow")
			r.accept()
		case stage == "done":
		case r.nonce() == before:
			r.click("Review again")
		default:
			stage = r.waitStage("done")
		}
	}
	r.closeDialog()
	if sent := r.nonce() - before; sent != 1 {
		r.t.Fatalf("%q was sent %d times", button, sent)
	}
	return review
}

func (r *faultyRun) wantIn(review string, phrases ...string) {
	r.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(review, phrase) {
			r.t.Errorf("the review lacks %q: %s", phrase, review)
		}
	}
}

const faultSeed = 4663

// The demo wallets send through the same faulty RPC, so requests and replies to sends get lost too,
// and no wallet stands by to answer reads.
func TestDethroneWithThirtyPercentOfRepliesFaulty(t *testing.T) {
	t.Parallel()
	site, proxy := laggableSite(t)
	proxy.FailRandomly(faultSeed, 0.3)
	r := &faultyRun{tab: site.open("#/t/THRONE", recordFigures, loseTwoSends)}
	r.turnTo = func(name string, _ common.Address) { r.connect(name) }
	r.dethrone(proxy)
	if r.eval(`() => lost.length`).Int() != 2 {
		t.Error("no send was lost")
	}
}

// The phone sends through the faulty RPC as well, and loses the same two.
func TestDethroneOverWalletConnectWithThirtyPercentOfRepliesFaulty(t *testing.T) {
	t.Parallel()
	node := devchain.DemoForTest(t)
	testkit.Check(t, node.Mine(t.Context(), 2*rpcdouble.LagBlocks))
	proxy := rpcdouble.Start(t, node.URL)
	proxy.FailRandomly(faultSeed, 0.3)
	site, _, app := relayedSite(t, node, proxy.URL)
	r := &faultyRun{tab: site.open("#/t/THRONE", recordFigures)}
	app.Approve(new(app.Scan(r.pairingCode())), node.Deployment.ChainID, nil, devchain.Newcomer, devchain.Bob, devchain.Trader)
	r.seeAccount(devchain.Newcomer)
	r.turnTo = func(_ string, account common.Address) {
		app.Select(account)
		r.seeAccount(account)
	}

	var lost atomic.Int32
	go func() {
		for request := range app.Requests {
			if lost.CompareAndSwap(0, 1) {
				app.Refuse(&request, -32603, "the request was lost")
			} else if hash := broadcast(t.Context(), proxy.URL, &request); hash == (common.Hash{}) || lost.CompareAndSwap(1, 2) {
				app.Refuse(&request, -32603, "the reply was lost")
			} else {
				app.Answer(&request, hash)
			}
		}
	}()
	r.dethrone(proxy)
	if lost.Load() != 2 {
		t.Error("no send was lost")
	}
}

// dethrone plays the whole story, and checks every figure that the page showed on the way.
func (r *faultyRun) dethrone(proxy *rpcdouble.Proxy) {
	t, site, ctx := r.t, r.site, r.t.Context()
	r.throne = testkit.Must(site.chain.Throne(ctx))(t)
	incumbent, usurper := devchain.Deployer, devchain.Newcomer
	r.note(incumbent, "", "")
	r.truth[0].Block = 0

	r.become("Newcomer", usurper)
	r.wantIn(r.perform("Challenge for 0.01 ETH"), "You send 0.01 ETH", usurper.Hex(), "0.008 ETH")
	r.note(incumbent, "0.01 ETH", "0 ETH")

	r.fill("Your stake", "0.05")
	r.wantIn(r.perform("Stake for the challenger"), "You send 0.05 ETH", "If your side loses 0.048 ETH")
	r.note(incumbent, "0.06 ETH", "0 ETH")

	r.become("Bob", devchain.Bob)
	r.click("Back the holder")
	r.fill("Your stake", "0.02")
	r.wantIn(r.perform("Stake for the holder"), "You send 0.02 ETH", "If your side loses 0.016 ETH")
	r.note(incumbent, "0.06 ETH", "0.02 ETH")

	testkit.Check(t, site.chain.Skip(ctx, 4*devchain.Day))
	r.become("Trader", devchain.Trader)
	r.wantIn(r.perform("Finalize"), "The throne passes to "+usurper.Hex())
	r.note(usurper, "", "")

	testkit.Check(t, r.throne.Buy(ctx, devchain.Trader, "THRONE", devchain.Ether("1")))
	r.note(usurper, "", "")
	testkit.Check(t, r.throne.Sell(ctx, devchain.Trader, "THRONE", devchain.Ether("1000000")))
	r.note(usurper, "", "")

	r.become("Newcomer", usurper)
	id := testkit.Must(devchain.Read[*big.Int](ctx, r.throne.Registry, "challengeCount"))(t)
	payout := testkit.Must(devchain.Read[*big.Int](ctx, r.throne.Registry, "claimable", id, usurper))(t)
	r.wantIn(r.perform("Claim stake"), "You receive "+exactETH(payout))
	owed := testkit.Must(devchain.Read[*big.Int](ctx, r.throne.Hook, "crownOwed", usurper, common.Address{}))(t)
	r.wantIn(r.perform("Claim ETH fees"), "You receive "+exactETH(owed))
	r.note(usurper, "", "")
	r.waitFor("the last figures", `claimed => shown.at(-1).includes(claimed)`, `"Claimed":"`+r.truth[len(r.truth)-1].Claimed)

	for _, shown := range r.shownFigures() {
		var want figures
		for _, truth := range r.truth {
			if truth.Block <= shown.Block {
				want = truth
			}
		}
		if want.Block = shown.Block; shown != want {
			t.Errorf("the page showed %+v, want %+v", shown, want)
		}
	}
	faults, requests := 0, proxy.Requests()
	for _, request := range requests {
		if request.Fault != rpcdouble.None {
			faults++
		}
	}
	if t.Logf("%d of %d replies were faulty", faults, len(requests)); faults < len(requests)/4 {
		t.Error("too few faults to prove anything")
	}
}
