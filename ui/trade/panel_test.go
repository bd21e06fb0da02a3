package trade

import (
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/ui/kit"
	"throne/wasm/store"
	"throne/wasm/swap"
)

// newPanel trades GOLD one for one with ETH, for a wallet that holds 2 GOLD and 1 ETH.
func newPanel() *Panel {
	gold := swap.Asset{Address: common.Address{1}, Symbol: "GOLD", Decimals: 18}
	liquidity := *uint256.MustFromDecimal("100000000000000000000")
	pool := swap.Pool{Key: swap.Key{Currency1: gold.Address, TickSpacing: 60}, SqrtPrice: swap.SqrtPriceAt(0), Liquidity: liquidity, LPFee: 3000}
	pool.SetSolePosition(-6000, 6000, liquidity)
	return &Panel{
		Wired:    kit.Wired{App: kit.NewApp(nil, &store.Memory{})},
		Market:   &swap.Market{Pool: pool, Token: gold, Money: swap.ETH, Hook: swap.Cut(100), FeeName: "Cut"},
		Balances: &Balances{Token: uint256.Int{2e18}, Money: uint256.Int{1e18}},
	}
}

func TestTheOtherFieldIsQuoted(t *testing.T) {
	c := newPanel()
	c.Fields.text = "1,0"
	c.Compute()
	if c.get.text != "0.97728645" || !strings.HasPrefix(c.get.hint, "Quoted at 0.977286454053090686 GOLD.") || c.blocked != nil {
		t.Errorf("got %+v, blocked by %v", c.get, c.blocked)
	}

	c.get.text = "0.5"
	c.typedGet()
	c.Compute()
	if c.pay.text != "0.50906488" || c.terms[len(c.terms)-1].Label != "Maximum paid" { // 0.5 / 0.995 / 0.997 * 1.01
		t.Errorf("got %+v with %+v", c.pay, c.terms)
	}
}

func TestWhatBlocksATrade(t *testing.T) {
	for fragment, arrange := range map[string]func(*Panel){
		"enter what you pay":     func(c *Panel) { c.Fields.text = " " },
		"correct the amount":     func(c *Panel) { c.Fields.text = "1,234" },
		"above zero":             func(c *Panel) { c.Fields.text = "0" },
		"too little to get any":  func(c *Panel) { c.Fields.text = "1 wei" },
		"the wallet holds 1 ETH": func(c *Panel) { c.Fields.text = "1.5" },
		"at most 50%":            func(c *Panel) { c.slippage = "51" },
		"1440 minutes":           func(c *Panel) { c.minutes = "1e30" },
		"asking Uniswap":         func(c *Panel) { c.Fields.text, c.Market.Pool.Surveyed = "500", false },
	} {
		c := newPanel()
		c.Fields.text = "0.1"
		arrange(c)
		if c.Compute(); c.blocked == nil || !strings.Contains(c.blocked.Error(), fragment) {
			t.Errorf("blocked by %v, want %q", c.blocked, fragment)
		}
	}
}

func TestMaxKeepsGasOnlyOfETH(t *testing.T) {
	for direction, want := range []string{"0.998", "2"} {
		c := newPanel()
		c.direction = direction
		c.Compute()
		if c.maxAction()(); c.Fields.text != want {
			t.Errorf("Max to %s is %s, want %s", directions[direction], c.Fields.text, want)
		}
	}
}
