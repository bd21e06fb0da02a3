package throne

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/throne/bind/hook"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/bind/registry"
)

func TestParseSymbol(t *testing.T) {
	for typed, want := range map[string]string{"gold": "GOLD", " $Gold1 ": "GOLD1", "$ x": "X", strings.Repeat("a", 16): strings.Repeat("A", 16)} {
		if got, err := ParseSymbol(typed); got != want || err != nil {
			t.Errorf("ParseSymbol(%q) = %q, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", "$", "a b", "a-b", "ſ", "ＧＯＬＤ", "@", "[", "`", "{", "/", ":", strings.Repeat("a", 17)} {
		if got, err := ParseSymbol(typed); err == nil {
			t.Errorf("ParseSymbol(%q) = %q", typed, got)
		}
	}
}

func TestPhasesChangeOnTheSecond(t *testing.T) {
	live := &lens.ChallengeInfo{Status: StatusLive, Deadline: 100, FinalizableAt: 200}
	won, failed := &lens.ChallengeInfo{Status: StatusWon}, &lens.ChallengeInfo{Status: StatusFailed}
	for _, c := range []struct {
		latest *lens.ChallengeInfo
		now    uint64
		want   Phase
	}{
		{live, 99, Phase{Staking, 100}}, {live, 100, Phase{Timelock, 200}}, {live, 199, Phase{Timelock, 200}}, {live, 200, Phase{Finalizable, 0}},
		{nil, 49, Phase{Protected, 50}}, {won, 49, Phase{Protected, 50}}, {failed, 49, Phase{Cooldown, 50}}, {failed, 50, Phase{Open, 0}},
	} {
		if got := PhaseOf(&lens.TickerInfo{NextOpenAt: 50}, c.latest, c.now); got != c.want {
			t.Errorf("at %d after %+v: got %v, want %v", c.now, c.latest, got, c.want)
		}
	}
}

func TestEveryErrorHasASentence(t *testing.T) {
	reasons := Reasons()
	for contract, errors := range map[string]map[abi.Selector]string{"registry": registry.Errors(), "hook": hook.Errors()} {
		for selector, name := range errors {
			if !strings.Contains(reasons[selector], ": ") {
				t.Errorf("the %s's %s has no cause and next step", contract, name)
			}
		}
	}
	got := explain(registry.TooEarlyToOpenSelector.With(abi.Uint(amount.New(86400))))
	if want := "this throne cannot be challenged until 2 Jan 1970, 00:00 UTC"; got.Error() != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDynastyPagesListEachChallengeOnceUnderItsReign(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for round := range 500 {
		reigns, foughtIn := []lens.ReignRow{{}}, map[uint64]uint64{}
		challenges := make([]lens.ChallengeRow, r.IntN(25))
		for i := range challenges {
			id, current := uint64(i+1), &reigns[len(reigns)-1]
			challenges[i].Info = lens.ChallengeInfo{ID: id, PreviousID: id - 1, Status: StatusFailed}
			foughtIn[id] = current.Index
			if r.IntN(4) < round%5 {
				challenges[i].Info.Status, current.Reign.EndedBy = StatusWon, id
				reigns = append(reigns, lens.ReignRow{Index: current.Index + 1})
			}
		}

		size, listed := 1+r.IntN(4), map[uint64]bool{}
		nextID := uint64(len(challenges))
		for at, pages := (Bookmark{uint64(len(reigns)), nextID}), 0; at.Reigns > 0; pages++ {
			if pages > 60 {
				t.Fatalf("round %d: paging does not end", round)
			}
			page := groupEras(newest(reigns[:at.Reigns], size), newest(challenges[:at.ChallengeID], size))
			for _, era := range page.Eras {
				// A page of one cannot see where the present reign began, and may list it again.
				if size > 1 && era.continues(uint64(len(challenges))) != listed[era.Index] {
					t.Fatalf("round %d: reign %d, listed before: %t, comes with %d challenges", round, era.Index, listed[era.Index], len(era.Challenges))
				}
				listed[era.Index] = true
				for _, c := range era.Challenges {
					if c.Info.ID != nextID || foughtIn[nextID] != era.Index {
						t.Fatalf("round %d: challenge %d under reign %d; want %d under %d", round, c.Info.ID, era.Index, nextID, foughtIn[nextID])
					}
					nextID--
				}
			}
			at = page.Next
		}
		if nextID != 0 || len(listed) != len(reigns) {
			t.Fatalf("round %d: %d challenges and %d reigns were left out", round, nextID, len(reigns)-len(listed))
		}
	}
}

func newest[T any](oldestFirst []T, count int) []T {
	page := slices.Clone(oldestFirst[max(0, len(oldestFirst)-count):])
	slices.Reverse(page)
	return page
}

func TestATickerCannotPassForEther(t *testing.T) {
	asset := AssetOf(&lens.TickerInfo{Symbol: "ETH"}, &lens.TokenFacts{DecimalsOk: true, Decimals: 18})
	if got := asset.Exact(amount.New(1e18)); got != "1 $ETH tokens" {
		t.Errorf("one token reads %q", got)
	}
}
