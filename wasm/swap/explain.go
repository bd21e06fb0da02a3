package swap

import (
	"errors"

	"throne/wasm/abi"
	"throne/wasm/chain"
	"throne/wasm/swap/bind/permit2"
	"throne/wasm/swap/bind/poolmanager"
	"throne/wasm/swap/bind/quoter"
	"throne/wasm/swap/bind/router"
)

const (
	priceMoved   = "the price moved past your slippage limit, so nothing was traded; review the new quote or allow more slippage"
	tooShallow   = "the pool has too little liquidity to fill that; enter less, or wait for a trade the other way"
	underpaid    = "the router received less than the trade costs; check your balance and start again"
	taxedToken   = "the pool received less than was sent, as happens with a token that taxes transfers; such a token cannot be sold here"
	tokenRefused = "the token refused the transfer; check your balance, and whether the token is paused or blocks your wallet"
)

var reasons = chain.Reasons{
	router.V4TooLittleReceivedSelector:        priceMoved,
	router.V4TooMuchRequestedSelector:         priceMoved,
	router.V4TooLittleReceivedPerHopSelector:  priceMoved,
	router.V4TooMuchRequestedPerHopSelector:   priceMoved,
	router.TransactionDeadlinePassedSelector:  "the trade's deadline passed before it ran, so nothing was traded; start it again",
	router.UnsafeCastSelector:                 errTooLarge.Error(),
	router.InsufficientETHSelector:            underpaid,
	router.InsufficientTokenSelector:          underpaid,
	router.InsufficientBalanceSelector:        underpaid,
	router.BalanceTooLowSelector:              underpaid,
	router.AddressInsufficientBalanceSelector: underpaid,
	router.DeltaNotPositiveSelector:           taxedToken,
	router.DeltaNotNegativeSelector:           taxedToken,
	router.SafeERC20FailedOperationSelector:   tokenRefused,

	permit2.AllowanceExpiredSelector:      "the router's permission to spend your tokens has expired; start the trade again to renew it",
	permit2.InsufficientAllowanceSelector: "the router may spend less than this trade needs; start the trade again to approve the right amount",

	quoter.NotEnoughLiquiditySelector:          tooShallow,
	poolmanager.PoolNotInitializedSelector:     errNoPool.Error(),
	poolmanager.SwapAmountCannotBeZeroSelector: errZeroAmount.Error(),
	poolmanager.CurrencyNotSettledSelector:     taxedToken,

	// These come from libraries, and so are missing from the PoolManager's ABI.
	0x7c9c6e8f: tooShallow,          // PriceLimitAlreadyExceeded(uint160,uint160)
	0x93dafdf1: errTooLarge.Error(), // SafeCastOverflow()
}

// permit2TransferFailed is all that Permit2 says when a token refuses to move, whatever the reason.
const permit2TransferFailed = "TRANSFER_FROM_FAILED"

// explain turns a revert met while trading, freed of its wrappers, into a cause and a next step.
func (m *Market) explain(revert []byte) error {
	selector := abi.SelectorOf(revert)
	if sentence, ok := m.Reasons[selector]; ok {
		return errors.New(sentence)
	}
	if sentence, ok := reasons[selector]; ok {
		return errors.New(sentence)
	}
	if abi.OpenError(revert, selector).Text() == permit2TransferFailed {
		return errors.New(tokenRefused)
	}
	// Their other errors answer calls that this package never builds.
	for _, known := range []map[abi.Selector]string{router.Errors(), poolmanager.Errors()} {
		if signature, ok := known[selector]; ok {
			return errors.New("the router did not understand the trade (" + signature +
				"); this site may name the wrong router or layout, so use another copy of it")
		}
	}
	return chain.Explain(revert)
}
