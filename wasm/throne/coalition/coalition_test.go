package coalition

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/internal/testkit"
	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/clone"
	"throne/wasm/throne/bind/factory"
	"throne/wasm/throne/settle"
)

func eth(text string) uint256.Int {
	wei, _ := amount.ParseETH(text)
	return wei
}

func TestThreeMembersWin(t *testing.T) {
	x := testkit.Must(Founding(500, eth("1"), eth("0.1")).Preview())(t)
	y := testkit.Must(Scenario{
		Totals: x.Challenge.After.Totals, Coalition: x.Coalition, SecondsLeft: 48 * 3600, Stake: eth("0.2"),
	}.Preview())(t)
	z := testkit.Must(Scenario{
		Totals: settle.Stakes{Challenger: eth("0.3"), Reigning: eth("0.4")}, Coalition: y.Coalition, SecondsLeft: 60, Stake: eth("0.4"),
	}.Preview())(t)

	for want, member := range map[string]*Member{
		"30240000000000000000000 105714285714285714 441048676902972884": &x.Member,
		"34560000000000000000000 211428571428571428 446912773603397581": &y.Member,
		"8664000000000000086400 422857142857142857 112038549493629533":  &z.Member,
	} {
		stake, fees := z.Coalition.stakeOut(member, eth("0.74")), z.Coalition.Part(member).Of(eth("1"))
		if got := member.Shares.Dec() + " " + stake.Dec() + " " + fees.Dec(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := z.Challenge.Win.Payout.Dec() + " " + z.Now.String() + " " + z.Worst.String(); got != "422857142857142857 11.2% 11.2%" {
		t.Errorf("the last member is told %s", got)
	}
}

func TestTheGoalLimitsALateWhale(t *testing.T) {
	for want, sketch := range map[string]Sketch{
		"93.17%": {Goal: eth("2000"), Stake: eth("1000")},
		"10.94%": {Goal: eth("10"), Stake: eth("9")},
	} {
		sketch.Totals.Challenger, sketch.SecondsLeft = eth("1"), 3600
		if got := testkit.Must(sketch.Preview())(t).Now.String(); got != want {
			t.Errorf("the whale gets %s, want %s", got, want)
		}
	}
}

func TestAPartIsNeverShownAsNothingOrRoundedUp(t *testing.T) {
	for want, part := range map[string]Part{
		"under 0.01%": {Shares: amount.New(1), Total: amount.New(10_001)},
		"0%":          {Total: amount.New(1)},
		"99.99%":      {Shares: amount.New(999_999), Total: amount.New(1_000_000)},
		"55%":         {Shares: amount.New(1), Total: amount.New(2), FeeBps: 1000, Organiser: true},
	} {
		if got := part.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBadScenariosAreRefusedWithTheCause(t *testing.T) {
	huge := uint256.Int{0, 0, 0, 1 << 63}
	for want, change := range map[string]func(*Sketch){
		"at most 10%":                   func(s *Sketch) { s.FeeBps = 1001 },
		"at least 0.05 ETH":             func(s *Sketch) { s.Goal = eth("0.049") },
		"the goal is more than":         func(s *Sketch) { s.Goal = huge },
		"stakes on one side exceed":     func(s *Sketch) { s.Totals.Challenger = huge },
		"room for 0.8 ETH more":         func(s *Sketch) { s.Stake = huge },
		"the coalition is full":         func(s *Sketch) { s.Goal = eth("0.2") },
		"staking has closed":            func(s *Sketch) { s.SecondsLeft = 0 },
		"staking lasts 72 hours":        func(s *Sketch) { s.SecondsLeft = settle.Window + 1 },
		"exceeds the challenger's side": func(s *Sketch) { s.Staked = huge },
		"that many shares":              func(s *Sketch) { s.Shares = huge },
		"at least the bond":             func(s *Sketch) { s.Totals, s.Stake = settle.Stakes{}, eth("0.009") },
		"above the goal":                func(s *Sketch) { s.Totals, s.Stake = settle.Stakes{}, eth("1.1") },
		"nobody can defend before":      func(s *Sketch) { s.Totals = settle.Stakes{Reigning: eth("1")} },
	} {
		sketch := Sketch{Totals: settle.Stakes{Challenger: eth("0.2")}, Goal: eth("1"), SecondsLeft: 1, Stake: eth("0.1")}
		change(&sketch)
		if _, err := sketch.Preview(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// halves is a reigning coalition of two, whose viewer has claimed its stake.
func halves() *Row {
	return &Row{Viewer: common.Address{1}, CoalitionRow: factory.CoalitionRow{
		State:       factory.CoalitionState{Staked: eth("2"), TotalShares: amount.New(2), Members: 2, ClaimedMembers: 2, Payout: eth("2")},
		Challenge:   factory.ChallengeInfo{Status: throne.StatusWon, ChallengerStake: eth("2")},
		ViewerStake: eth("1"), ViewerShares: amount.New(1), ViewerClaimed: true,
		EthBooks: factory.Books{Balance: amount.New(10), BalanceOk: true},
	}}
}

func TestATokenThatCannotBeReadIsUnknownAndLeavesTheETH(t *testing.T) {
	most := *new(uint256.Int).SetAllOne()
	for _, books := range []factory.Books{{}, {Balance: most, BalanceOk: true, TotalPaid: amount.New(1)}} {
		row := halves()
		row.TokenBooks = books
		if claim := testkit.Must(row.Claim())(t); claim.TokenErr == nil || claim.ETH != amount.New(5) {
			t.Errorf("%+v gives %+v", books, claim)
		}
	}
}

func TestAShrunkenBalancePaysNoMoreThanIsInHand(t *testing.T) {
	row := halves()
	row.TokenBooks = factory.Books{Balance: amount.New(100), BalanceOk: true, TotalPaid: amount.New(500)}
	if claim := testkit.Must(row.Claim())(t); claim.Token != amount.New(100) {
		t.Errorf("got %+v", claim)
	}
}

func TestEveryErrorHasASentence(t *testing.T) {
	own, passed := reasons(), throne.Reasons()
	for _, errors := range []map[abi.Selector]string{factory.Errors(), clone.Errors()} {
		for selector, name := range errors {
			if own[selector]+passed[selector] == "" {
				t.Errorf("%s has no sentence", name)
			}
		}
	}
}
