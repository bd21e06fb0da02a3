package swap

import (
	"strings"
	"testing"

	"throne/wasm/abi"
	"throne/wasm/chain"
	"throne/wasm/swap/bind/permit2"
	"throne/wasm/swap/bind/poolmanager"
	"throne/wasm/swap/bind/quoter"
	"throne/wasm/swap/bind/router"
)

func revertOf(signature string, args ...abi.Value) []byte {
	return abi.SelectorOf(abi.Keccak([]byte(signature)).Bytes()).With(args...)
}

func TestEveryUniswapErrorHasACauseAndANextStep(t *testing.T) {
	var m Market
	for _, errors := range []map[abi.Selector]string{router.Errors(), permit2.Errors(), poolmanager.Errors(), quoter.Errors()} {
		for selector, signature := range errors {
			got := m.explain(selector.With()).Error()
			if strings.Contains(got, selector.String()) || !strings.Contains(got, "; ") && got != errZeroAmount.Error() {
				t.Errorf("%s reads %q", signature, got)
			}
		}
	}
}

func TestExplain(t *testing.T) {
	blocked := revertOf("Blocked()")
	m := Market{Reasons: chain.Reasons{abi.SelectorOf(blocked): "the issuer blocks this wallet"}}
	for fragment, revert := range map[string][]byte{
		"the issuer blocks":          blocked,
		"too little liquidity":       revertOf("PriceLimitAlreadyExceeded(uint160,uint160)"),
		"more than a Uniswap pool":   revertOf("SafeCastOverflow()"),
		"token refused the transfer": revertOf("Error(string)", abi.String(permit2TransferFailed)),
		"paused for lunch":           revertOf("Error(string)", abi.String("paused for lunch")),
		"without a reason":           nil,
	} {
		wantError(t, m.explain(revert), fragment)
	}
}
