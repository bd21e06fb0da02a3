package parity

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/cmd/throne/httprpc"
	"throne/internal/testkit"
	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/vault"
	"throne/wasm/vault/bind/hook"
)

const (
	vaultSequences   = 500
	swapTestArtifact = "@uniswap/v4-core/out/PoolSwapTest.sol/PoolSwapTest.json"
)

// Each sequence starts at the launch, and takes two to four swaps and tenders with random events between them.
func TestVaultPreviewsEqualExecution(t *testing.T) {
	for i, imd := range []common.Address{{0: 0xff, 1: 0xff, 2: 0xff}, {17: 1}} {
		t.Run([]string{"PERK first", "IMD first"}[i], func(t *testing.T) {
			t.Parallel()
			w := newVaultWalk(t, imd)
			for seed := i; seed < vaultSequences; seed += 2 {
				w.run(uint64(seed))
			}
			t.Log(w.seen)
			for _, kind := range []string{
				"buy exact in", "buy exact out", "sell exact in", "sell exact out",
				"buy exact in, short", "buy exact out, short", "sell exact in, short", "sell exact out, short",
				"no fee", "deferred fee", "plain tender", "guarded tender", "guarded tender that redeems", "tender refused",
			} {
				if w.seen[kind] == 0 {
					t.Errorf("no sequence had a %s", kind)
				}
			}
		})
	}
}

// vaultWalk compares each preview with the snapshot that follows its transaction.
type vaultWalk struct {
	*vaultRig
	router devchain.Contract // the Universal Router sets no price limit
	rng    *rand.Rand
	now    *vault.Snapshot
	seen   map[string]int
}

func newVaultWalk(t *testing.T, imd common.Address) *vaultWalk {
	r := freshVault(t, imd)
	router := r.deploy(swapTestArtifact, r.chain.Deployment.PoolManager)
	testkit.Check(r.t, r.Mint(t.Context(), devchain.Heir, plenty))
	r.invoke(r.IMD, devchain.Heir, "approve", router.Address, plenty)
	r.invoke(r.PERK, devchain.Heir, "approve", router.Address, plenty)
	r.invoke(r.PERK, devchain.Heir, "approve", r.Hook.Address, plenty)
	return &vaultWalk{vaultRig: r, router: router, seen: map[string]int{}}
}

func (w *vaultWalk) run(seed uint64) {
	ctx := w.t.Context()
	var launch string
	testkit.Check(w.t, w.chain.RPC(ctx, &launch, "evm_snapshot"))
	defer func() {
		if w.t.Failed() {
			w.t.Logf("in sequence %d", seed)
		}
	}()
	w.rng = rand.New(rand.NewPCG(seed, 7))
	w.planner.Chain = httprpc.NewClient(w.chain.Deployment) // a client refuses a chain that has gone back
	w.look()

	w.swap(true)
	for range w.rng.IntN(3) {
		w.disturb()
		if w.rng.IntN(4) == 0 {
			w.tender()
		} else {
			w.swap(w.rng.IntN(3) == 0)
		}
	}
	w.disturb()
	w.tender()
	testkit.Check(w.t, w.chain.Revert(ctx, launch))
}

func (w *vaultWalk) look() (before *vault.Snapshot) {
	before, w.now = w.now, w.snapshot(devchain.Heir)
	return before
}

// size is at most limit: mostly of its order, and sometimes of any order down to dust.
func (w *vaultWalk) size(limit uint256.Int) uint256.Int {
	size := uint256.Int{w.rng.Uint64(), w.rng.Uint64()}
	size.Mod(&size, &limit)
	if w.rng.IntN(4) == 0 {
		size.Rsh(&size, w.rng.UintN(uint(limit.BitLen())))
	}
	return *size.AddUint64(&size, 1)
}

func (w *vaultWalk) disturb() {
	ctx, gift := w.t.Context(), w.size(wholeTokens("3"))
	switch w.rng.IntN(12) {
	case 0:
		testkit.Check(w.t, w.Mint(ctx, w.Hook.Address, gift.ToBig()))
	case 1:
		testkit.Check(w.t, w.SetBlocked(ctx, deadAddress, true))
	case 2:
		w.invoke(w.PERK, devchain.Heir, "transfer", deadAddress, gift.ToBig())
	case 3:
		if w.now.RedeemBlocker() == nil {
			w.invoke(w.Hook, devchain.Bob, "redeemPendingFees")
		}
	default:
		return
	}
	w.look()
}

func (w *vaultWalk) swap(buy bool) {
	m := &w.now.Market
	o := swap.Order{ZeroForOne: buy == (m.Money.Address == m.Pool.Key.Currency0), ExactOut: w.rng.IntN(2) == 0}
	if o.Amount = w.size(wholeTokens("20000000")); buy != o.ExactOut {
		o.Amount = w.size(wholeTokens("50"))
	}
	// Every swap has a limit, so that none spends gas on crossing the empty ticks below the launch.
	reach := 1 + w.rng.Int32N([]int32{200, 20_000}[w.rng.IntN(2)])
	if o.ZeroForOne {
		reach = -reach - 1
	}
	o.PriceLimit = swap.SqrtPriceAt(m.Pool.Tick + reach)
	q, err := m.Pool.Quote(o, m.Hook)
	testkit.Check(w.t, err)
	if q.Estimate {
		w.t.Fatalf("%+v is only an estimate", o)
	}

	specified := o.Amount.ToBig()
	if !o.ExactOut {
		specified.Neg(specified)
	}
	w.invoke(w.router, devchain.Heir, "swap", poolKeyArgument(m.Pool.Key), struct {
		ZeroForOne                         bool
		AmountSpecified, SqrtPriceLimitX96 *big.Int
	}{o.ZeroForOne, specified, o.PriceLimit.ToBig()}, struct{ TakeClaims, SettleUsingBurn bool }{}, []byte{})

	before := w.look()
	paid, got := difference(before.Wallet.IMD, w.now.Wallet.IMD), difference(w.now.Wallet.PERK, before.Wallet.PERK)
	if !buy {
		paid, got = difference(before.Wallet.PERK, w.now.Wallet.PERK), difference(w.now.Wallet.IMD, before.Wallet.IMD)
	}
	w.wantAmount("the quoted input", q.In, paid)
	w.wantAmount("the quoted output", q.Out, got)
	w.wantAmount("the quoted fee", q.HookFee, new(big.Int).Sub(feesKept(w.now), feesKept(before)))

	kind := map[bool]string{true: "buy", false: "sell"}[buy] + map[bool]string{true: " exact out", false: " exact in"}[o.ExactOut]
	switch {
	case q.HookFee.IsZero():
		kind = "no fee"
	case q.Partial:
		kind += ", short"
	}
	if w.seen[kind]++; w.now.Pending.Value.Gt(&before.Pending.Value) {
		w.seen["deferred fee"]++
	}
}

func (w *vaultWalk) tender() {
	s, perk := *w.now, w.size(wholeTokens("15000000"))
	s.Guarded = w.rng.IntN(2) == 0
	preview, refusal := s.PreviewTender(perk)

	kind, call := "plain tender", hook.At(w.Hook.Address).Tender(perk)
	if s.Guarded {
		kind, call = "guarded tender", hook.At(w.Hook.Address).Tender2(perk, preview.Payout, amount.New(math.MaxUint64))
	}
	_, err := w.chain.Send(w.t.Context(), devchain.Tx{From: devchain.Heir, To: call.To, Data: call.Data})
	if (err == nil) != (refusal == nil) {
		w.t.Fatalf("tendering %s: the preview says %v, the vault %v", perk.Dec(), refusal, err)
	}
	if err != nil {
		w.seen["tender refused"]++
		return
	}

	w.look()
	w.wantAmount("the previewed payout", preview.Payout, difference(w.now.Wallet.IMD, s.Wallet.IMD))
	w.wantAmount("the previewed redemption", preview.Redeemed, difference(s.Pending.Value, w.now.Pending.Value))
	if !preview.Redeemed.IsZero() {
		kind += " that redeems"
	}
	w.seen[kind]++
}

// feesKept is all IMD that the vault holds, is owed or has burned.
func feesKept(s *vault.Snapshot) *big.Int {
	sum := new(big.Int)
	for _, part := range []*vault.Figure{&s.Float, &s.BurnDue, &s.Pending, &s.Burned} {
		sum.Add(sum, part.Value.ToBig())
	}
	return sum
}

func difference(a, b uint256.Int) *big.Int { return new(big.Int).Sub(a.ToBig(), b.ToBig()) }
