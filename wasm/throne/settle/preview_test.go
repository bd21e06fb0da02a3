package settle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"throne/wasm/amount"
)

func mustPreview(t *testing.T, s Scenario) *Preview {
	t.Helper()
	p, err := s.Preview()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func ExampleScenario_Preview() {
	p, _ := Scenario{Totals: stakes("0.03", "0.01"), Side: Reigning, Stake: eth("0.01")}.Preview()
	fmt.Println(p.Before.Standing())
	fmt.Println(p.After.Verdict())
	fmt.Println(amount.ExactETH(p.Win.Payout), p.Win.Profit(), p.Win.Assumption())
	fmt.Println(amount.ExactETH(p.Lose.Payout), p.Lose.Profit(), p.Lose.Assumption())
	fmt.Println(p.Warnings[0].Text)
	// Output:
	// The challenger leads, but under 0.05 ETH is staked in all, so the holder would stay.
	// The challenger wins: its side staked more, and the quorum is met.
	// 0.011 ETH +0.001 ETH If others add just enough to the holder's side: 0.01 ETH.
	// 0.008 ETH -0.002 ETH If nobody stakes again.
	// This defence would lose the throne: it supplies the quorum that the challenger lacks, and leaves the challenger ahead. Stake at least 0.02 ETH, or less than 0.01 ETH.
}

func TestWarnings(t *testing.T) {
	belowQuorum := stakes("0.03", "0.01")
	for name, c := range map[string]struct {
		Scenario
		want []WarningKind
	}{
		"defence a wei short of the quorum": {Scenario{Totals: belowQuorum, Stake: eth("0.009999999999999999")}, []WarningKind{BelowQuorum}},
		"defence that meets the quorum":     {Scenario{Totals: belowQuorum, Stake: eth("0.01")}, []WarningKind{DefenceLosesThrone}},
		"defence a wei short of a tie":      {Scenario{Totals: belowQuorum, Stake: eth("0.019999999999999999")}, []WarningKind{DefenceLosesThrone}},
		"defence that ties":                 {Scenario{Totals: belowQuorum, Stake: eth("0.02")}, nil},
		"defence that stays behind":         {Scenario{Totals: stakes("1", "0"), Stake: eth("0.5")}, []WarningKind{StillLosing}},
		"the bond alone":                    {Scenario{Side: Challenger, Stake: eth("0.01")}, []WarningKind{BelowQuorum}},
		"challenger that meets the quorum":  {Scenario{Totals: belowQuorum, Side: Challenger, Stake: eth("0.01")}, nil},
		"challenger that ties":              {Scenario{Totals: stakes("1", "2"), Side: Challenger, Stake: eth("1")}, []WarningKind{StillLosing}},
		"onlooker":                          {Scenario{Totals: stakes("1", "2"), Side: Challenger}, nil},
		"both sides":                        {Scenario{Totals: stakes("1", "0"), Own: stakes("1", "0"), Stake: eth("1")}, []WarningKind{BothSides}},
	} {
		var got []WarningKind
		for _, warning := range mustPreview(t, c.Scenario).Warnings {
			got = append(got, warning.Kind)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestEarlierStakesOnBothSides(t *testing.T) {
	p := mustPreview(t, Scenario{Totals: stakes("3", "2"), Own: stakes("1", "1"), Side: Challenger, Stake: eth("1")})
	wantETH(t, "payout", p.Payout, "2.9") // 2 + half of the 0.2 bonus + 80% of 1
	wantETH(t, "loss on a win", p.Win.Loss, "0.1")
	wantETH(t, "defence assumed", p.Lose.Assumed, "2")
	wantETH(t, "payout on a loss", p.Lose.Payout, "2.7") // 80% of 2 + 1 + a quarter of the 0.4 bonus
	if _, err := (Scenario{Totals: stakes("1", "1"), Own: stakes("0", "2")}).Preview(); err == nil {
		t.Error("an earlier stake above its side's total was accepted")
	}
}

func TestOutcomeBeyondTheContractWidth(t *testing.T) {
	p := mustPreview(t, Scenario{Totals: Stakes{Reigning: fullSide()}, Side: Challenger, Stake: eth("1")})
	if p.Win.Possible || !p.Lose.Possible || len(p.LateCurve()) != 1 {
		t.Errorf("a full side can be beaten or added to: %+v", p.Win)
	}
}

func TestLateCurveTipsTwiceBelowQuorum(t *testing.T) {
	var tips []string
	for _, point := range mustPreview(t, Scenario{Totals: stakes("0.02", "0.01"), Side: Challenger, Stake: eth("0.01")}).LateCurve() {
		if point.Tips {
			tips = append(tips, fmt.Sprint(amount.ExactETH(point.Late), " ", point.Wins, " ", amount.ShortETH(point.Payout)))
		}
	}
	if want := []string{"0.01 ETH true 0.01066 ETH", "0.02 ETH false 0.008 ETH"}; !slices.Equal(tips, want) {
		t.Errorf("got %q, want %q", tips, want)
	}
}

func TestLateCurveMarksEveryChangeOfWinner(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 3000 {
		s := Scenario{Totals: Stakes{randomWei(random), randomWei(random)}, Side: Side(random.IntN(2)), Stake: randomWei(random)}
		p := mustPreview(t, s)
		curve := p.LateCurve()
		if !curve[0].Late.IsZero() || curve[0].Payout != p.Payout || curve[0].Tips || curve[len(curve)-1].Wins {
			t.Fatalf("%+v: the curve does not run from now to a loss", s)
		}
		for i, point := range curve[1:] {
			before := curve[i]
			adjacent := sum(before.Late, amount.New(1)) == point.Late
			if !before.Late.Lt(&point.Late) || point.Tips != (point.Wins != before.Wins) || point.Tips && !adjacent {
				t.Fatalf("%+v: %+v follows %+v", s, point, before)
			}
		}
	}
}
