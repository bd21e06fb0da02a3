package settle

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

func eth(s string) uint256.Int {
	wei, err := amount.ParseETH(s)
	if err != nil {
		panic(err)
	}
	return wei
}

func stakes(challenger, reigning string) Stakes {
	return Stakes{Challenger: eth(challenger), Reigning: eth(reigning)}
}

func mustSettle(t *testing.T, totals Stakes) *Result {
	t.Helper()
	r, err := Settle(totals)
	if err != nil {
		t.Fatal(err)
	}
	return &r
}

func wantETH(t *testing.T, what string, got uint256.Int, want string) {
	t.Helper()
	if got != eth(want) {
		t.Errorf("%s = %s, want %s", what, amount.ExactETH(got), want)
	}
}

// randomWei favours the multiples of 0.01 ETH at which outcomes change, give or take a wei.
func randomWei(random *rand.Rand) uint256.Int {
	if random.IntN(3) == 0 {
		return amount.New(random.Uint64() >> random.UintN(64))
	}
	return amount.SubOrZero(amount.New(random.Uint64N(7)*BondWei+random.Uint64N(3)), amount.New(1))
}

func TestKnownAnswers(t *testing.T) {
	for _, c := range []struct {
		challenger, reigning                   string
		winner                                 Side
		challengerGets, reigningGets, treasury string
		toFlip, toHold                         string
	}{
		{"0.06", "0.02", Challenger, "0.062", "0.016", "0.002", "0", "0.04"},
		{"0.05", "0", Challenger, "0.05", "0", "0", "0", "0.05"},
		{"0.01", "0", Reigning, "0.008", "0", "0.002", "0.04", "0"},
		{"0.03", "0.01", Reigning, "0.024", "0.013", "0.003", "0.01", "0"},
		{"0.03", "0.02", Challenger, "0.032", "0.016", "0.002", "0", "0.01"},
		{"0.03", "0.03", Reigning, "0.024", "0.033", "0.003", "1 wei", "0"},
		{"0", "0", Reigning, "0", "0", "0", "0.05", "0"},
		{"19 wei", "1", Reigning, "16 wei", "1.000000000000000001", "2 wei", "0.999999999999999982", "0"},
	} {
		t.Run(c.challenger+" against "+c.reigning, func(t *testing.T) {
			r := mustSettle(t, stakes(c.challenger, c.reigning))
			if r.Winner != c.winner {
				t.Errorf("%s wins", r.Winner)
			}
			wantETH(t, "challenger's payout", r.Payout(stakes(c.challenger, "0")), c.challengerGets)
			wantETH(t, "defender's payout", r.Payout(stakes("0", c.reigning)), c.reigningGets)
			wantETH(t, "treasury", r.Treasury, c.treasury)
			wantETH(t, "ToFlip", r.ToFlip, c.toFlip)
			wantETH(t, "ToHold", r.ToHold, c.toHold)
		})
	}
}

func TestNeedsIsTheLeastStakeThatWins(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		r := mustSettle(t, Stakes{randomWei(random), randomWei(random)})
		if needs := r.Needs(r.Winner); !needs.IsZero() {
			t.Fatalf("%v: the winner needs %s", r.Totals, &needs)
		}
		loser := r.Winner.Other()
		enough, _ := r.with(loser, r.Needs(loser))
		short, _ := r.with(loser, amount.SubOrZero(r.Needs(loser), amount.New(1)))
		if enough.Winner != loser || short.Winner == loser {
			t.Fatalf("%v: %s wins with the stake needed, and %s with a wei less", r.Totals, enough.Winner, short.Winner)
		}
	}
}

func fullSide() uint256.Int { return uint256.Int{1<<64 - 1, 1<<(sideBits-64) - 1} }

func TestContractWidth(t *testing.T) {
	full := Stakes{fullSide(), fullSide()}
	r := mustSettle(t, full)
	if paid := sum(r.Payout(full), r.Treasury); paid != full.Total() {
		t.Errorf("two full sides pay %s", &paid)
	}
	for _, extra := range []uint256.Int{amount.New(1), *new(uint256.Int).SetAllOne()} {
		if _, err := full.Add(Reigning, extra); !errors.Is(err, ErrTooLarge) {
			t.Errorf("adding %s: %v", &extra, err)
		}
	}
	if _, err := Settle(Stakes{Challenger: sum(fullSide(), amount.New(1))}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("settling past the width: %v", err)
	}
}

func TestParseSide(t *testing.T) {
	for typed, want := range map[string]Side{" CHALLENGER ": Challenger, "Reigning side": Reigning, "defend": Reigning} {
		if got, err := ParseSide(typed); err != nil || got != want {
			t.Errorf("ParseSide(%q) = %s, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", "for", "1"} {
		if _, err := ParseSide(typed); err == nil {
			t.Errorf("ParseSide(%q) guessed", typed)
		}
	}
}

func TestFees(t *testing.T) {
	cut, _ := Cut(amount.New(987158034397061298), DefaultCutBps)
	wantETH(t, "cut", cut, "9871580343970612 wei")
	week, _ := Earnings(eth("2.5"), MaxCutBps, 7)
	wantETH(t, "a week's earnings", week, "0.875")
	if _, err := Cut(eth("1"), MaxCutBps+1); !errors.Is(err, ErrCutTooHigh) {
		t.Errorf("501 bps: %v", err)
	}
	if _, err := Earnings(*new(uint256.Int).SetAllOne(), 1, 2); !errors.Is(err, amount.ErrOverflow) {
		t.Errorf("endless volume: %v", err)
	}
}
