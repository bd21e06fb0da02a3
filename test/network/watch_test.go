package network

import (
	"context"
	"encoding/json"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/test/rpcdouble"
	"throne/wasm/chain"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
	"throne/wasm/throne/watch"
)

const (
	reigning, challenger = uint8(0), uint8(1)
	hour                 = 3600
)

// watchRig is a watcher of $THRONE, which has no live challenge at first.
type watchRig struct {
	*rig
	contracts devchain.Throne
	watcher   *watch.Watcher
	saved     []byte
	events    []watch.Event
}

func newWatchRig(t *testing.T) *watchRig {
	t.Parallel()
	node := devchain.DemoForTest(t)
	r := &watchRig{rig: &rig{T: t, ctx: t.Context(), node: node, proxy: rpcdouble.Start(t, node.URL)}}
	r.contracts, r.saved = testkit.Must(node.Throne(r.ctx))(t), testkit.Must(json.Marshal(watch.NewState(&node.Deployment)))(t)
	r.restart(r.proxy.URL)
	r.expect("")
	return r
}

func (r *watchRig) restart(urls ...string) {
	r.connect(urls...)
	r.watcher = &watch.Watcher{
		Chain: r.client, Deployment: &r.node.Deployment, Near: hour,
		Deliver: func(_ context.Context, e watch.Event) error {
			r.events = append(r.events, e)
			return nil
		},
		Save: func(s *watch.State) (err error) {
			r.saved, err = json.Marshal(s)
			return err
		},
	}
	testkit.Check(r, json.Unmarshal(r.saved, &r.watcher.State))
}

func (r *watchRig) poll() (kinds string, err error) {
	before := len(r.events)
	err = r.watcher.Poll(r.ctx, []string{"THRONE"})
	for _, e := range r.events[before:] {
		kinds += " " + e.Kind
	}
	return strings.TrimSpace(kinds), err
}

func (r *watchRig) expect(want string) {
	r.Helper()
	if got, err := r.poll(); got != want || err != nil {
		r.Fatalf("got %q (%v), want %q", got, err, want)
	}
}

func (r *watchRig) open(candidate common.Address) {
	testkit.Must(r.contracts.Challenge(r.ctx, devchain.Alice, "THRONE", candidate))(r)
}

func (r *watchRig) latest() lens.ChallengeInfo {
	call := lens.At(r.node.Deployment.Lens).TickerRows([]common.Hash{throne.TickerID("THRONE")})
	return testkit.Must(chain.Get(r.ctx, r.client.Only(r.node.URL), call))(r)[0].LatestChallenge
}

func (r *watchRig) stake(side uint8, ether string) {
	testkit.Must(r.contracts.Registry.Pay(r.ctx, devchain.Bob, devchain.Ether(ether), "stake", new(big.Int).SetUint64(r.latest().ID), side))(r)
}

func (r *watchRig) finalize() {
	testkit.Must(r.contracts.Registry.Send(r.ctx, devchain.Bob, "finalize", new(big.Int).SetUint64(r.latest().ID)))(r)
}

func (r *watchRig) skip(seconds uint64) { testkit.Check(r, r.node.Skip(r.ctx, seconds)) }

// mark returns a reorg back to the present block. The new chain's next block is a minute younger than the old one's last.
func (r *watchRig) mark() (undo func()) {
	var id string
	testkit.Check(r, r.node.RPC(r.ctx, &id, "evm_snapshot"))
	return func() {
		_, then, err := r.node.Head(r.ctx)
		testkit.Check(r, err)
		testkit.Check(r, r.node.Revert(r.ctx, id))
		testkit.Check(r, r.node.SkipTo(r.ctx, then+60))
	}
}

func (r *watchRig) last() watch.Event { return r.events[len(r.events)-1] }

func TestWatcherCorrectsWhatAReorgUndid(t *testing.T) {
	r := newWatchRig(t)
	unopen := r.mark()
	r.open(devchain.Alice)
	unstake := r.mark()
	r.stake(challenger, "0.05")
	r.stake(reigning, "0.07")
	r.expect("opened lead-changed lead-changed")

	unstake()
	r.stake(reigning, "0.08")
	r.stake(challenger, "0.2")
	r.expect("corrected lead-changed")
	if e := r.last(); !e.ChallengerWins || uint256.Int(e.ChallengerStake) != r.latest().ChallengerStake {
		t.Errorf("its last word is %+v", e)
	}
	r.expect("")

	r.skip(96 * hour)
	unfinalize := r.mark()
	r.finalize()
	r.expect("closing-soon finalizable finalized")
	unfinalize()
	r.restart(r.proxy.URL)
	r.expect("corrected")
	r.finalize()
	r.expect("finalized")

	unopen()
	r.open(devchain.Carol) // with the same id
	r.expect("corrected opened")
}

func TestWatcherTakesBackAReminderWhoseTimeWasUndone(t *testing.T) {
	r := newWatchRig(t)
	r.open(devchain.Alice)
	var id string
	testkit.Check(t, r.node.RPC(r.ctx, &id, "evm_snapshot"))
	r.skip(96 * hour)
	r.expect("opened closing-soon finalizable")

	testkit.Check(t, r.node.Revert(r.ctx, id))
	r.restart(r.proxy.URL)
	if got, err := r.poll(); got != "" || err == nil || !strings.Contains(err.Error(), "the chain was rolled back") {
		t.Fatalf("a state ahead of the chain gave %q (%v)", got, err)
	}
	r.skip(60)
	r.expect("corrected")
	r.skip(96 * hour)
	r.expect("closing-soon finalizable")
}

func TestWatcherGoesOnWithoutLogs(t *testing.T) {
	r := newWatchRig(t)
	r.proxy.Fail(rpcdouble.EmptyLogs)
	r.open(devchain.Alice)
	r.expect("opened")

	r.stake(challenger, "0.05")
	r.skip(71*hour + 60)
	if got, err := r.poll(); got != "lead-changed closing-soon" || err == nil || !r.last().ChallengerWins {
		t.Fatalf("got %q (%v)", got, err)
	}
	r.proxy.Reset()
	r.skip(25 * hour)
	r.expect("finalizable")
	r.wantRequests(1)

	r.proxy.Heal()
	r.expect("")
}

func TestWatcherLeavesAFrozenEndpoint(t *testing.T) {
	r := newWatchRig(t)
	r.restart(r.proxy.URL, r.node.URL)
	r.expect("")
	r.proxy.Freeze(r.head())
	r.open(devchain.Alice)
	r.skip(30)
	r.timer.Skip(30 * time.Second)
	r.expect("opened")

	r.restart(r.proxy.URL)
	if got, err := r.poll(); got != "" || err == nil {
		t.Errorf("after a restart on the frozen one alone: %q (%v)", got, err)
	}
}

func TestWatcherGoesOnFromAReleasedState(t *testing.T) {
	r := newWatchRig(t)
	r.open(devchain.Alice)
	unstake := r.mark()
	r.stake(reigning, "0.01")
	r.stake(challenger, "0.05")
	r.stake(reigning, "0.07")
	c := r.latest()
	resume := func() {
		state, id := watch.NewState(&r.node.Deployment), new(big.Int).SetUint64(c.ID).String()
		state.Tickers["THRONE"] = &watch.Progress{Through: c.PreviousID, Delivered: []string{id + "-opened", id + "-lead-changed-2"}}
		r.saved = testkit.Must(json.Marshal(state))(t)
		r.restart(r.proxy.URL)
	}
	resume()
	r.expect("lead-changed")
	if e := r.last(); !strings.HasSuffix(e.ID, "-lead-changed-3") || e.ChallengerWins {
		t.Errorf("got %+v", e)
	}

	unstake()
	r.stake(reigning, "0.01")
	resume()
	r.expect("corrected lead-changed")
}

func TestWatchersLastWordAgreesWithTheChain(t *testing.T) {
	r := newWatchRig(t)
	random := rand.New(rand.NewPCG(13, 4663))
	r.open(devchain.Alice)
	undo := r.mark()
	for step := range 90 {
		_, now, err := r.node.Head(r.ctx)
		testkit.Check(t, err)
		switch c, roll := r.latest(), random.IntN(12); {
		case roll == 0:
			undo = r.mark()
		case roll <= 2:
			undo()
			undo = r.mark()
		case roll == 3:
			r.restart(r.proxy.URL)
		case roll == 4:
			r.skip(36 * hour)
		case c.Status != throne.StatusLive:
			r.skip(30 * 24 * hour)
			r.open(common.Address{1, byte(step)})
		case now+60 < c.Deadline:
			r.stake(uint8(random.IntN(2)), []string{"0.02", "0.09", "0.3"}[random.IntN(3)])
		default:
			r.skip(25 * hour)
			r.finalize()
		}
		if random.IntN(3) == 0 {
			continue
		}
		r.proxy.Fail([]rpcdouble.Fault{rpcdouble.None, rpcdouble.None, rpcdouble.EmptyLogs, rpcdouble.LogTimeout}[random.IntN(4)])
		_, _ = r.poll()

		c, last := r.latest(), r.last()
		wins := testkit.Must(settle.Settle(throne.Totals(&c)))(t).Winner == settle.Challenger
		if undone := last.Kind == "corrected" && last.Deadline == 0; undone && c.Status != throne.StatusLive {
			continue // and the one before it is finalized, as was told
		}
		if last.Challenge != c.ID || last.Deadline != c.Deadline || last.ChallengerWins != wins || (last.Kind == watch.Finalized) == (c.Status == throne.StatusLive) {
			t.Fatalf("step %d: its last word is %+v\nthe chain has %+v", step, last, c)
		}
	}
	ids, kinds := map[string]bool{}, map[string]bool{}
	for _, e := range r.events {
		ids[e.ID], kinds[e.Kind] = true, true
	}
	if len(ids) != len(r.events) || len(kinds) != 6 {
		t.Errorf("%d events have %d ids, and the kinds %v", len(r.events), len(ids), kinds)
	}
}
