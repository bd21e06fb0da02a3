package parity

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/throne/pledge"
	"throne/wasm/throne/settle"
)

const (
	arenaWallets = 6
	arenaTickers = 100 // challenges that run at once
	arenaRounds  = 12
)

// plannedStake is one call of stake, or the bond.
type plannedStake struct {
	wallet int
	side   settle.Side
	wei    uint256.Int
}

// plannedChallenge is a challenge in which one wallet previewed its stake.
type plannedChallenge struct {
	stakes []plannedStake // the bond first
	ending string         // what others did after the preview
	hero   int
	payout uint256.Int // as previewed for the hero
	winner settle.Side // as previewed
}

// TestPreviewsEqualPayments plays random challenges on the real registry. In
// each, one wallet previews a stake; others then do what one figure of that
// preview assumes, and the ETH that arrives must be that figure. The same stakes,
// read as a pledge list, must give every other payment and the treasury's.
func TestPreviewsEqualPayments(t *testing.T) {
	arena := newArena(t)
	random := rand.New(rand.NewPCG(4663, 1))
	seen := map[string]int{}
	var treasury uint256.Int

	for round := range arenaRounds {
		plans := make([]plannedChallenge, arenaTickers)
		for i := range plans {
			plans[i] = planChallenge(t, random, round%arenaWallets)
		}
		played := arena.play(plans)

		var slashed uint256.Int
		for i, plan := range plans {
			list := settleAsPledges(t, plan.stakes)
			if paid := played.paid[i][plan.hero]; paid != plan.payout || played.winners[i] != plan.winner || list.Winner != plan.winner {
				t.Fatalf("%+v: the %s side won and the hero was paid %s", plan, played.winners[i], &paid)
			}
			for at, wallet := range list.Wallets {
				if paid := played.paid[i][wallet.Name[0]-'a']; paid != list.Payouts[at] {
					t.Fatalf("%+v: wallet %s was paid %s, previewed %s", plan, wallet.Name, &paid, &list.Payouts[at])
				}
			}
			slashed.Add(&slashed, &list.Treasury)
			treasury.Add(&treasury, &list.Treasury).Add(&treasury, &list.Dust)
			tallyKinds(seen, plan, list)
		}
		if played.owedBeforeDust != slashed || played.treasuryBalance != treasury {
			t.Fatalf("round %d: the treasury was owed %s and holds %s; previewed %s and %s",
				round, &played.owedBeforeDust, &played.treasuryBalance, &slashed, &treasury)
		}
	}

	for _, kind := range []string{
		"nothing", "win", "lose", "late stake", "a wei short", "challenger wins", "reigning wins",
		"tie", "leads below quorum", "exact quorum", "no winning stake", "both sides", "dust",
	} {
		if seen[kind] < 5 {
			t.Errorf("only %d challenges of the kind %q", seen[kind], kind)
		}
	}
	t.Logf("%d challenges: %v", arenaRounds*arenaTickers, seen)
}

// TestPreviewRefusesWhatTheRegistryRefuses holds the two to the same limit.
func TestPreviewRefusesWhatTheRegistryRefuses(t *testing.T) {
	arena := newArena(t)
	bond := plannedStake{side: settle.Challenger, wei: amount.New(settle.BondWei)}
	most := uint256.Int{1<<64 - 1, 1<<32 - 1}
	arena.open([]plannedChallenge{{stakes: []plannedStake{bond}}})

	totals := settle.Stakes{Challenger: bond.wei}
	for _, step := range []struct {
		wei  uint256.Int
		fits bool
	}{{most, true}, {amount.New(1), false}} {
		_, previewErr := settle.Scenario{Totals: totals, Side: settle.Reigning, Stake: step.wei}.Preview()
		_, chainErr := arena.registry.Pay(t.Context(), arenaPayer, step.wei.ToBig(), "stake", arena.id(0), uint8(settle.Reigning))
		if (previewErr == nil) != step.fits || (chainErr == nil) != step.fits {
			t.Fatalf("staking %s on %s: the preview said %v, the registry %v", &step.wei, &totals.Reigning, previewErr, chainErr)
		}
		totals.Reigning = most
	}
}

func planChallenge(t *testing.T, random *rand.Rand, opener int) plannedChallenge {
	plan := plannedChallenge{hero: random.IntN(arenaWallets)}
	plan.stakes = []plannedStake{{opener, settle.Challenger, amount.New(settle.BondWei)}}
	for range random.IntN(5) {
		plan.stakes = append(plan.stakes, plannedStake{random.IntN(arenaWallets), settle.Side(random.IntN(2)), randomStake(random)})
	}
	scenario := settle.Scenario{Side: settle.Side(random.IntN(2)), Stake: randomStake(random)}
	for _, stake := range plan.stakes {
		scenario.Totals, _ = scenario.Totals.Add(stake.side, stake.wei)
		if stake.wallet == plan.hero {
			scenario.Own, _ = scenario.Own.Add(stake.side, stake.wei)
		}
	}
	preview, err := scenario.Preview()
	if err != nil {
		t.Fatal(err)
	}
	plan.stakes = append(plan.stakes, plannedStake{plan.hero, scenario.Side, scenario.Stake})
	plan.chooseEnding(random, preview)
	return plan
}

// chooseEnding picks one figure of the preview and adds the stake that it assumes.
func (plan *plannedChallenge) chooseEnding(random *rand.Rand, p *settle.Preview) {
	last := plannedStake{wallet: (plan.hero + 1 + random.IntN(arenaWallets-1)) % arenaWallets}
	plan.ending = []string{"nothing", "win", "lose", "late stake", "a wei short"}[random.IntN(5)]
	switch plan.ending {
	case "nothing":
		plan.payout, plan.winner = p.Payout, p.After.Winner
	case "win":
		last.side, last.wei, plan.payout, plan.winner = p.Win.Winner, p.Win.Assumed, p.Win.Payout, p.Side
	case "lose":
		last.side, last.wei, plan.payout, plan.winner = p.Lose.Winner, p.Lose.Assumed, p.Lose.Payout, p.Side.Other()
	case "late stake":
		curve := p.LateCurve()
		point := curve[random.IntN(len(curve))]
		last.side, last.wei, plan.payout, plan.winner = p.Side.Other(), point.Late, point.Payout, p.Side.Other()
		if point.Wins {
			plan.winner = p.Side
		}
	case "a wei short": // of ToFlip or ToHold, which must then change nothing
		last.side, plan.winner = p.After.Winner.Other(), p.After.Winner
		last.wei = amount.SubOrZero(p.After.Needs(last.side), amount.New(1))
		totals, _ := p.After.Totals.Add(last.side, last.wei)
		end, _ := settle.Settle(totals)
		plan.payout = end.Payout(p.Position)
	}
	if !last.wei.IsZero() {
		plan.stakes = append(plan.stakes, last)
	}
}

// randomStake mixes round amounts near the quorum, where outcomes change, with
// amounts of every size from one wei to 2^90.
func randomStake(random *rand.Rand) uint256.Int {
	switch random.IntN(4) {
	case 0:
		wei := uint256.Int{random.Uint64(), random.Uint64N(1 << 26)}
		return amount.Max(*wei.Rsh(&wei, random.UintN(90)), amount.New(1))
	case 1:
		return amount.New(1 + random.Uint64N(settle.QuorumWei))
	}
	return amount.New((1 + random.Uint64N(3)) * settle.BondWei)
}

func settleAsPledges(t *testing.T, stakes []plannedStake) *pledge.Settlement {
	file := []byte("wallet,side,amount\n")
	for _, stake := range stakes {
		file = fmt.Appendf(file, "%c,%s,%s\n", 'a'+stake.wallet, stake.side, amount.ExactETH(stake.wei))
	}
	list, err := pledge.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	settlement, err := list.Settle(settle.Stakes{})
	if err != nil {
		t.Fatal(err)
	}
	return settlement
}

// tallyKinds counts the edge cases played, so that the seed cannot quietly miss one.
func tallyKinds(seen map[string]int, plan plannedChallenge, s *pledge.Settlement) {
	first := s.Wallets[0].Stakes
	for kind, holds := range map[string]bool{
		plan.ending:                 true,
		s.Winner.String() + " wins": true,
		"tie":                       s.Totals.Challenger == s.Totals.Reigning,
		"leads below quorum":        s.LeadsBelowQuorum(),
		"exact quorum":              s.Totals.Total() == amount.New(settle.QuorumWei),
		"no winning stake":          s.Totals.On(s.Winner) == uint256.Int{},
		"both sides":                !first.Challenger.IsZero() && !first.Reigning.IsZero(),
		"dust":                      !s.Dust.IsZero(),
	} {
		if holds {
			seen[kind]++
		}
	}
}
