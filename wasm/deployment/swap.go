package deployment

import "github.com/ethereum/go-ethereum/common"

// RouterLayout names the shape of the Universal Router's single-hop swap parameters.
// A router can accept the wrong one by accident, so the file must say which it is.
type RouterLayout string

const (
	// FiveFields is the layout up to Universal Router 2.1.0.
	FiveFields RouterLayout = "five-field"
	// SixFields adds minHopPriceX36, from Universal Router 2.1.1 on.
	SixFields RouterLayout = "six-field"
)

// Swap lists the Uniswap contracts that trading needs.
type Swap struct {
	Router       common.Address `json:"router"`
	RouterLayout RouterLayout   `json:"routerLayout"`
	Permit2      common.Address `json:"permit2"`
	Quoter       common.Address `json:"quoter"`
}

func parseSwap(swap field) *Swap {
	if !swap.present() {
		return nil
	}
	s := &Swap{
		Router:       swap.key("router").required().address(),
		RouterLayout: RouterLayout(swap.key("routerLayout").required().text()),
		Permit2:      swap.key("permit2").required().address(),
		Quoter:       swap.key("quoter").required().address(),
	}
	if s.RouterLayout != FiveFields && s.RouterLayout != SixFields {
		swap.key("routerLayout").fail(`must be "` + string(FiveFields) + `" or "` + string(SixFields) + `"`)
	}
	return s
}
