package swap

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/holiman/uint256"
)

func marketOf(pool Pool) *Market {
	return &Market{Pool: pool, Token: gold, Money: ETH, Hook: Cut(100), FeeName: "Cut (1%)"}
}

func request(sell, exactOut bool, size uint256.Int) Request {
	return Request{Sell: sell, ExactOut: exactOut, Amount: size, SlippageBps: DefaultSlippageBps, Minutes: DefaultMinutes}
}

func mustPreview(t *testing.T, m *Market, r Request) Preview {
	t.Helper()
	p, err := m.Preview(r)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func wantError(t *testing.T, err error, fragment string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), fragment) {
		t.Errorf("got error %v, want one with %q", err, fragment)
	}
}

func ExampleMarket_Preview() {
	p, _ := marketOf(fullRangePool()).Preview(Request{Amount: ether(1), SlippageBps: 50, Minutes: 20})
	fmt.Println("You get:", p.Get.Exact(p.Quote.Out))
	for _, line := range p.Terms() {
		fmt.Println(line.Label+":", line.Value)
	}
	// Output:
	// You get: 0.977286454053090686 GOLD
	// Cut (1%): 0.0098715803 GOLD
	// Pool fee: 0.003 ETH
	// Price impact: 0.98%
	// Minimum received: 0.97240002 GOLD
}

func TestAnExactOutputBoundsWhatIsPaid(t *testing.T) {
	p := mustPreview(t, marketOf(fullRangePool()), request(false, true, ether(1)))
	quoted := p.Quote.In
	wantAmount(t, "most paid", p.MostPaid(), uint256.Int{quoted[0] + quoted[0]/200})
	wantAmount(t, "received", p.Order.Amount, ether(1))
	wantError(t, p.CheckBalance(quoted), "with slippage this needs up to")
	if err := p.CheckBalance(p.MostPaid()); err != nil {
		t.Error(err)
	}
}

func TestAPartialFillIsReducedToWhatThePoolHolds(t *testing.T) {
	m := marketOf(mustQuote(t, launchPool(launchTick), Order{ZeroForOne: true, Amount: ether(1)}, nil).After)
	for _, r := range []Request{request(true, false, ether(2e9)), request(true, true, ether(5))} {
		p := mustPreview(t, m, r)
		if p.Quote.Partial || !p.Order.Amount.Lt(&r.Amount) || !strings.HasPrefix(p.Warnings()[0], "Partial fill") {
			t.Errorf("order of %s, warnings %q", p.Order.Amount.Dec(), p.Warnings())
		}
		if p.Quote.After.SqrtPrice != SqrtPriceAt(launchTick) {
			t.Errorf("the price ends at tick %d, not at the edge of the range", p.Quote.After.Tick)
		}
	}
}

func TestPreviewRefusals(t *testing.T) {
	fresh := marketOf(launchPool(launchTick))
	for fragment, r := range map[string]Request{
		"no ETH to pay out":  request(true, false, ether(1)),
		"above zero":         request(false, false, uint256.Int{}),
		"at most 50%":        {Amount: ether(1), SlippageBps: 5001, Minutes: 1},
		"from 1 to 1440 min": {Amount: ether(1)},
	} {
		_, err := fresh.Preview(r)
		wantError(t, err, fragment)
	}

	_, err := marketOf(fullRangePool()).Preview(request(false, false, uint256.Int{1}))
	wantError(t, err, "too little to get any GOLD")

	fresh.Pool.Surveyed = false
	if _, err := fresh.Preview(request(true, false, ether(1))); !errors.Is(err, ErrNeedsQuoter) {
		t.Errorf("leaving the known range: got %v", err)
	}
}

func TestWarnings(t *testing.T) {
	loose := request(false, false, ether(1))
	loose.SlippageBps = 1000
	for _, c := range []struct {
		request Request
		want    string
	}{
		{request(false, false, ether(1)), ""},
		{request(false, false, ether(10)), "at least 5% worse"},
		{request(false, false, ether(900)), "at least 50% worse"},
		{loose, "10% worse than quoted"},
	} {
		p := mustPreview(t, marketOf(fullRangePool()), c.request)
		if got := strings.Join(p.Warnings(), "\n"); !strings.Contains(got, c.want) || (got == "") != (c.want == "") || len(p.Warnings()) > 1 {
			t.Errorf("%s wei warns %q, want %q", c.request.Amount.Dec(), got, c.want)
		}
	}
}

func TestReadable(t *testing.T) {
	for units, want := range map[string]string{
		"0":                            "0 GOLD",
		"1":                            "0.000000000000000001 GOLD",
		"999999999999999999999":        "999.99999 GOLD",
		"1234567890123456789012":       "1,234.5678 GOLD",
		"1234567891999999999999999999": "1,234,567,891 GOLD",
	} {
		if got := gold.Readable(wei(units)); got != want {
			t.Errorf("%s units read %q, want %q", units, got, want)
		}
	}
}

func TestPrices(t *testing.T) {
	if got := marketOf(launchPool(launchTick)).SpotPrice(); got != "0.0000000010043 ETH" {
		t.Errorf("spot price = %s", got)
	}
	wantAmount(t, "price of currency 0", Price(wei("125270724187523965593206900"), true, 18), uint256.Int{2499999999999})
	wantAmount(t, "an overflowing price", Price(SqrtPriceAt(MaxTick), true, 60), *new(uint256.Int).SetAllOne())
}
