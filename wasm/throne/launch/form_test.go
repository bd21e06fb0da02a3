package launch

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"throne/wasm/swap"
)

func goose() Form {
	return Form{Name: " Golden  Goose ", Symbol: "$goose", Opening: OpeningForm{Amount: "1,000,000,000", Price: "1", PriceOfAll: true}}
}

func ExampleForm_Parse() {
	form := goose()
	l, _ := form.Parse()
	fmt.Println(l.Name, l.Symbol, l.Opening.Tick)
	for _, line := range l.Opening.Terms() {
		fmt.Println(line.Label+":", line.Value)
	}
	// Output:
	// Golden Goose GOOSE 207200
	// Locked for good: 1,000,000,000 GOOSE
	// One token opens at: 0.0000000010043 ETH
	// All, at that price: 1.0043 ETH
	// Fee on each trade: 1%
	// First 1 ETH buys: 493.93M GOOSE (49.39%)
}

func TestEachFieldNamesItsFault(t *testing.T) {
	for fragment, spoil := range map[string]func(*Form){
		"at most 64 bytes":    func(f *Form) { f.Name = strings.Repeat("é", 33) },
		"invisible character": func(f *Form) { f.Name = "Gold\u202e" },
		"is not a ticker":     func(f *Form) { f.Symbol = "GO-LD" },
		"at most 5%":          func(f *Form) { f.Cut = "5.01" },
		"zero address":        func(f *Form) { f.Beneficiary = "0x" + strings.Repeat("0", 40) },
		"typo":                func(f *Form) { f.Beneficiary = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAeD" },
		"is for chain 31337": func(f *Form) {
			f.ChainID, f.Beneficiary = 4663, "ethereum:0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed@31337"
		},
		"write 100000 or 100":          func(f *Form) { f.Opening.Amount = "100.000" },
		"write 2500 or 2.5":            func(f *Form) { f.Opening.Amount = "2.500" },
		"as the symbol is K":           func(f *Form) { f.Symbol, f.Opening.Amount = "K", "500k" },
		"more than zero":               func(f *Form) { f.Opening.Amount = "0" },
		"the most is 1000000000000000": func(f *Form) { f.Opening.Amount = "1000000000000001" },
		"so low a price":               func(f *Form) { f.Opening.Price = "0" },
		"so high a price":              func(f *Form) { f.Opening = OpeningForm{Amount: "1e15", Price: "1e6"} },
	} {
		form := goose()
		spoil(&form)
		if _, errs := form.Parse(); !errs.Any() || !strings.Contains(fmt.Sprint(errs.Name, errs.Symbol, errs.Cut, errs.Beneficiary, errs.Opening.Amount, errs.Opening.Price), fragment) {
			t.Errorf("no error with %q for %+v", fragment, form)
		}
	}
}

func TestANameMayHoldJoiners(t *testing.T) {
	for _, name := range []string{"👩\u200d🚀 Club", "می\u200cخواهم"} {
		form := goose()
		form.Name = name
		if l, errs := form.Parse(); errs.Any() || l.Name != name {
			t.Errorf("%+q became %+q, %v", name, l.Name, errs.Name)
		}
	}
}

func TestTheOpeningTickIsTheNearestUsableOne(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		token := swap.Asset{Address: [20]byte{1}, Symbol: "T", Decimals: uint8(random.IntN(19))}
		typed := strconv.Itoa(random.IntN(9999)+1) + "e-" + strconv.Itoa(random.IntN(22)+1)
		form := OpeningForm{Amount: "1000000000000", Price: typed}
		o, errs := form.Parse(token, DefaultCutBps)
		if o == nil {
			t.Fatalf("%s ETH at %d decimals: %+v", typed, token.Decimals, errs)
		}
		price, _ := strconv.ParseFloat(typed, 64)
		ideal := math.Log(math.Pow10(int(token.Decimals)-18)/price) / math.Log(1.0001)
		if o.Tick%tickSpacing != 0 || math.Abs(float64(o.Tick)-ideal) > tickSpacing/2 {
			t.Errorf("%s ETH at %d decimals opens at tick %d, ideally %.1f", typed, token.Decimals, o.Tick, ideal)
		}
	}
}

func TestLookalikeWarnings(t *testing.T) {
	a := Availability{Symbol: "OOOOOOOO", Lookalikes: []string{"A", "B", "C", "D", "E", "F"}, Partial: true}
	if got := a.Warnings(); len(got) != 2 || !strings.Contains(got[0], "$D, $E and others") || !strings.Contains(got[1], "only the nearest") {
		t.Errorf("got %q", got)
	}
}
