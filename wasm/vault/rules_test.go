package vault

import (
	"errors"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/deployment"
	"throne/wasm/swap"
	"throne/wasm/vault/bind/hook"
	"throne/wasm/vault/bind/perk"
)

func tokens(s string) uint256.Int {
	v, err := amount.Parse(s, Decimals)
	if err != nil {
		panic(err)
	}
	return v
}

func liveVault(t *testing.T) Vault {
	t.Helper()
	data, err := os.ReadFile("../../public/deployment.json")
	if err != nil {
		t.Fatal(err)
	}
	file, err := deployment.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	v, err := Find(&file, " 0x708babc63fd376d359eff785d58ae462b5bea0cc ")
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// deferring is a vault that was given 10 IMD, and whose first fee, of 1 IMD, is pending.
func deferring(t *testing.T) *Snapshot {
	v, s := liveVault(t), &Snapshot{}
	v.describeMarket(&s.Market)
	s.Market.Pool = swap.Pool{Key: v.key(), SqrtPrice: *uint256.MustFromDecimal("125270724187523965593206900"), Tick: -128_999, LPFee: poolFee}
	s.Market.Pool.Liquidity = tokens("1400000")
	s.Market.Pool.SetSolePosition(-135_000, 887_220, s.Market.Pool.Liquidity)
	s.Float.Value, s.balance, s.BookValue.Value = tokens("10"), tokens("10"), amount.New(1e10)
	s.Pending.Value, s.deferredBurn, s.managerBalance = tokens("1"), tokens("0.5"), tokens("100")
	s.Circulating.Value, s.intakePrice = tokens("1000000000"), askPrice
	return s
}

func wantError(t *testing.T, err error, fragment string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), fragment) {
		t.Errorf("got error %v, want one with %q", err, fragment)
	}
}

func TestRecordedValuesOfTheLiveVault(t *testing.T) {
	s := deferring(t)
	if id := s.Market.Pool.Key.ID().Hex(); id != "0xc088e9348fdfd434bdfb7ea8cfe114de2fbe80b013ac8aaeb846e2c89dd03f54" {
		t.Errorf("pool id %s", id)
	}
	if multiple, _ := s.PriceToBook(); s.Price() != amount.New(2_499_999_999_999) || multiple != "249.99" {
		t.Errorf("price %v, %s times book value", s.Price(), multiple)
	}
	s.BookValue.Value.Clear()
	if multiple, defined := s.PriceToBook(); defined {
		t.Errorf("%s times a book value of zero", multiple)
	}
}

func TestTenderPreview(t *testing.T) {
	const selling, redeeming = "Selling", "Redeeming"
	for name, c := range map[string]struct {
		edit                 func(*Snapshot)
		payout, after, words string
	}{
		"plain":               {func(*Snapshot) {}, "0.1", "0.105", selling + redeeming},
		"guarded":             {func(s *Snapshot) { s.Guarded = true }, "0.105", "0.105", selling},
		"only the burn is in": {func(s *Snapshot) { s.managerBalance = tokens("0.5") }, "0.1", "0.1", selling},
		"part is redeemable":  {func(s *Snapshot) { s.managerBalance = tokens("0.7") }, "0.1", "0.102", selling + redeeming},
		"an empty pool":       {func(s *Snapshot) { s.Market.Pool = swap.Pool{} }, "0.1", "0.105", redeeming},
		"book above market": {func(s *Snapshot) {
			s.Guarded, s.Float.Value, s.balance = true, tokens("9000"), tokens("9000")
		}, "90.005", "90.005", ""},
	} {
		s := deferring(t)
		c.edit(s)
		got, err := s.PreviewTender(tokens("10000000"))
		words := ""
		for _, advice := range got.Advice() {
			words += strings.Fields(advice)[0]
		}
		if err != nil || got.Payout != tokens(c.payout) || got.AfterRedeeming != tokens(c.after) || words != c.words {
			t.Errorf("%s: pays %v, then %v, advises %q, %v", name, got.Payout.Dec(), got.AfterRedeeming.Dec(), words, err)
		}
	}
}

func TestTenderRefusals(t *testing.T) {
	s := deferring(t)
	refusal := func(perk uint256.Int) error {
		_, err := s.PreviewTender(perk)
		return err
	}
	wantError(t, refusal(uint256.Int{}), "more than 0 PERK")
	wantError(t, refusal(*new(uint256.Int).SetAllOne()), "more than the 1000000000 PERK in circulation")
	wantError(t, refusal(amount.New(1)), "at least 0.0000000001 PERK")
	wantError(t, refusal(amount.New(1e8-1)), "redeem them first")
	if err := refusal(amount.New(1e8)); err != nil {
		t.Error(err)
	}
	s.Float.Value, s.balance, s.Pending.Value = uint256.Int{}, uint256.Int{}, uint256.Int{}
	wantError(t, refusal(tokens("1")), "the float is empty")
}

func TestAskBlockers(t *testing.T) {
	const asked = 1_800_000_000
	s := deferring(t)
	if blockers := s.AskBlockers(1); blockers != nil || s.AskRecord() != "none yet" {
		t.Errorf("the first ask is blocked by %v", blockers)
	}
	s.LastAsk, s.Float.Value, s.balance = asked, askCost, askCost
	wantError(t, errors.Join(s.AskBlockers(asked+604_799)...), "once a week")
	if blockers := s.AskBlockers(asked + 604_800); blockers != nil {
		t.Errorf("to the second and the wei, the ask is blocked by %v", blockers)
	}

	s.Float.Value.SubUint64(&askCost, 1)
	s.intakePrice = tokens("0.75")
	all := errors.Join(s.AskBlockers(asked)...)
	for _, reason := range []string{"once a week", "redeem the pending fees first", "now charges 0.75 IMD"} {
		wantError(t, all, reason)
	}
}

func TestEveryCustomErrorHasASentence(t *testing.T) {
	all := hook.Errors()
	maps.Copy(all, perk.Errors())
	for selector, signature := range all {
		if reasons[selector] == "" {
			t.Errorf("%s has no sentence", signature)
		}
	}
	if len(all) != len(reasons) {
		t.Errorf("%d sentences for %d errors", len(reasons), len(all))
	}
}

func TestFindNamesTheProblem(t *testing.T) {
	_, err := Find(&deployment.File{}, "")
	wantError(t, err, "lists no vault")
	_, err = Find(liveVault(t).file, burnAddress.Hex())
	wantError(t, err, "no vault at 0x000000000000000000000000000000000000dEaD")
	_, err = Find(liveVault(t).file, "PERK")
	wantError(t, err, "PERK")
}
