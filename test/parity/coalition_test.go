package parity

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
	"throne/wasm/amount"
	"throne/wasm/swap"
	"throne/wasm/throne/coalition"
	"throne/wasm/throne/settle"
)

const campaigns = 24

// The ways in which others act after the last member's preview. Each makes one of its figures come true.
var campaignEndings = []string{"nothing", "win", "lose", "the room fills"}

var campaignWallets = []common.Address{devchain.Alice, devchain.Bob, devchain.Carol, devchain.Dave}

// A campaign is one coalition's life on a chain whose clock is pinned, so that a preview and its stake share a second.
type campaign struct {
	*exchange
	random    *rand.Rand
	community devchain.Community
	address   common.Address
	seen      map[string]int
}

// TestCoalitionPreviewsEqualPayments plays random coalitions on the real contracts, through the site's own intents.
// Every join must get the shares of its preview. Others then do what one figure of the last preview assumes, the pool
// trades, and what arrives with each claim, in a random order, must be the figure that was shown.
func TestCoalitionPreviewsEqualPayments(t *testing.T) {
	t.Parallel()
	node := devchain.DemoForTest(t)
	testkit.Check(t, node.PinTime(t.Context()))
	run, seen := newExchange(t, node).cases(), map[string]int{}
	for seed := range uint64(campaigns) {
		run(fmt.Sprint("seed ", seed), func(e *exchange) {
			c := &campaign{exchange: e, random: rand.New(rand.NewPCG(4663, seed)), seen: seen}
			c.community = testkit.Must(node.Community(e.t.Context()))(e.t)
			c.play(campaignEndings[seed%4])
		})
	}
	for _, kind := range []string{"won", "lost", "needed stake", "second stake", "room from the defence", "dust", "finalizing claim", "token fees"} {
		if seen[kind] < 2 {
			t.Errorf("%q came up %d times", kind, seen[kind])
		}
	}
	t.Log(seen)
}

func (c *campaign) count(kind string, happened bool) {
	if happened {
		c.seen[kind]++
	}
}

// upTo returns an amount from 1 to most, and now and then a few wei.
func (c *campaign) upTo(most uint256.Int) uint256.Int {
	if c.random.IntN(6) == 0 {
		most = amount.Min(most, amount.New(9))
	}
	return amount.New(1 + c.random.Uint64N(most.Uint64()))
}

func (c *campaign) row(viewer common.Address) *coalition.Row {
	return testkit.Must(coalition.Read(c.t.Context(), c.trader.Chain, &c.chain.Deployment, c.address, viewer, ""))(c.t)
}

func (c *campaign) now() uint64 {
	_, now, err := c.chain.Head(c.t.Context())
	testkit.Check(c.t, err)
	return now
}

func (c *campaign) play(ending string) {
	hero, promised := c.found()
	for range 1 + c.random.IntN(5) {
		c.skip(1 + c.random.Uint64N((c.row(hero).State.Deadline-c.now())/2))
		if c.random.IntN(2) == 0 {
			c.stakeDirectly(settle.Side(c.random.IntN(4)/3), c.upTo(amount.New(6e17)))
		}
		if room := c.row(hero).Room(); !room.IsZero() {
			hero = campaignWallets[c.random.IntN(len(campaignWallets))]
			promised = c.join(hero, c.upTo(amount.Min(room, amount.New(4e17))))
		} else {
			promised = testkit.Must(c.row(hero).Scenario(uint256.Int{}, c.now()).Preview())(c.t)
		}
	}

	payout, part := &promised.Challenge.Payout, promised.Now
	switch end := map[string]*settle.Outcome{"win": &promised.Challenge.Win, "lose": &promised.Challenge.Lose}[ending]; {
	case end != nil:
		c.stakeDirectly(end.Winner, end.Assumed)
		payout = &end.Payout
	case ending == "the room fills":
		c.fill(promised)
		payout, part = nil, promised.Worst
	}
	if got := c.row(hero).Part(); got != part {
		c.t.Fatalf("after %s the part is %+v, previewed %+v", ending, got, part)
	}

	c.skip(settle.Window + settle.Timelock)
	c.payOut(hero, payout, part)
}

func (c *campaign) found() (organiser common.Address, preview *coalition.Preview) {
	organiser, fee := campaignWallets[0], [...]uint64{0, 1000, c.random.Uint64N(1000)}[c.random.IntN(3)]
	stake := amount.New(settle.BondWei + c.random.Uint64N(1e17))
	goal := amount.New(settle.QuorumWei + stake.Uint64() + c.random.Uint64N(6e17))
	preview = testkit.Must(coalition.Founding(fee, goal, stake).Preview())(c.t)
	c.sign(organiser, c.plan(organiser, c.coalitions().Create("THRONE", fee, goal, stake)))
	c.address = testkit.Must(c.community.LatestCoalition(c.t.Context()))(c.t).Address
	c.wantJoined(organiser, preview)
	return organiser, preview
}

func (c *campaign) join(member common.Address, stake uint256.Int) *coalition.Preview {
	row := c.row(member)
	preview := testkit.Must(row.Scenario(stake, c.now()).Preview())(c.t)
	c.sign(member, c.plan(member, c.coalitions().Join(c.address, stake)))
	c.wantJoined(member, preview)
	c.count("needed stake", !preview.Challenge.Before.ToFlip.IsZero())
	c.count("second stake", row.IsMember())
	c.count("room from the defence", preview.Coalition.Staked.Gt(&preview.Coalition.Goal))
	return preview
}

func (c *campaign) wantJoined(member common.Address, preview *coalition.Preview) {
	row := c.row(member)
	contract := testkit.Must(c.chain.At(c.t.Context(), "Coalition", c.address))(c.t)
	room := testkit.Must(devchain.Read[*big.Int](c.t.Context(), contract, "room"))(c.t)
	if *row.Own() != preview.Member || *row.Totals() != preview.Coalition || room.Cmp(preview.Room.ToBig()) != 0 {
		c.t.Fatalf("the chain has %+v of %+v with room for %s; previewed %+v", row.Own(), row.Totals(), room, preview)
	}
}

func (c *campaign) stakeDirectly(side settle.Side, wei uint256.Int) {
	if !wei.IsZero() {
		id := new(big.Int).SetUint64(c.row(devchain.Erin).State.ID)
		testkit.Must(c.community.Registry.Pay(c.t.Context(), devchain.Erin, wei.ToBig(), "stake", id, uint8(side)))(c.t)
	}
}

// fill does the worst to a member: the defence that raises the need most without making room, and then all the room.
func (c *campaign) fill(p *coalition.Preview) {
	totals := p.Challenge.After.Totals
	if !p.Threshold.LtUint64(settle.QuorumWei - min(totals.Reigning.Uint64(), settle.QuorumWei)) {
		c.stakeDirectly(settle.Reigning, amount.SubOrZero(p.Threshold, totals.Reigning))
	}
	if !p.Room.IsZero() {
		c.join(devchain.Heir, p.Room)
	}
}

// payOut has everyone claim twice, with trades between. The hero's claims must add up to its preview.
func (c *campaign) payOut(hero common.Address, payout *uint256.Int, part coalition.Part) {
	members := append([]common.Address{devchain.Heir}, campaignWallets...)
	c.random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	var stake uint256.Int
	var fees [2]uint256.Int // in ETH and in the token
	for round := range 2 {
		for _, member := range members {
			claim := c.claim(member)
			if member == hero {
				stake.Add(&stake, &claim.Stake)
				fees[0].Add(&fees[0], &claim.ETH)
				fees[1].Add(&fees[1], &claim.Token)
			}
			if round == 0 && c.random.IntN(2) == 0 && c.row(member).Reigning {
				wei := c.upTo(amount.New(1e18))
				testkit.Check(c.t, c.community.Buy(c.t.Context(), devchain.Trader, "THRONE", wei.ToBig()))
				testkit.Check(c.t, c.community.Sell(c.t.Context(), devchain.Trader, "THRONE", new(big.Int).Lsh(wei.ToBig(), 20)))
			}
		}
	}

	row := c.row(hero)
	eth, token, err := row.Income()
	testkit.Check(c.t, err)
	if want := [...]uint256.Int{part.Of(eth), part.Of(token)}; fees != want || payout != nil && stake != *payout {
		c.t.Errorf("the hero was paid %s and fees of %v; previewed %s and %v", &stake, fees, payout, want)
	}
	if left := c.balance(swap.ETH.Address, c.address); left.Cmp(big.NewInt(int64(row.State.Members))) >= 0 {
		c.t.Errorf("%s wei stay with a coalition of %d", left, row.State.Members)
	}
	c.count("won", row.Reigning)
	c.count("lost", !row.Reigning)
	c.count("dust", !row.Reigning && !eth.IsZero())
}

// claim checks that what arrives is what the page shows.
func (c *campaign) claim(member common.Address) coalition.Claim {
	row := c.row(member)
	shown, intent := testkit.Must(row.Claim())(c.t), c.coalitions().Claim(c.address, "", coalition.Everything, common.Address{})
	if shown.Empty() {
		c.wantNoPlan(member, intent, "nothing to claim")
		return shown
	}
	tokens := c.balance(row.Token.Token, member)
	eth := c.gain(member, c.plan(member, intent), swap.ETH.Address, member)
	if tokens.Sub(c.balance(row.Token.Token, member), tokens); eth != shown.AllETH() || tokens.Cmp(shown.Token.ToBig()) != 0 {
		c.t.Fatalf("%s wei and %s of the token arrived; previewed %+v", &eth, tokens, shown)
	}
	c.count("finalizing claim", row.Challenge.FinalizedAt == 0)
	c.count("token fees", !shown.Token.IsZero())
	return shown
}
