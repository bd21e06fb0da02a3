package swap

import (
	"errors"

	"throne/wasm/abi"
	"throne/wasm/swap/bind/permit2"
	"throne/wasm/swap/bind/poolmanager"
	"throne/wasm/swap/bind/quoter"
	"throne/wasm/swap/bind/router"
)

// Errors that come from libraries, and so are missing from the contracts' ABIs.
const (
	errorStringSelector               abi.Selector = 0x08c379a0
	priceLimitAlreadyExceededSelector abi.Selector = 0x7c9c6e8f
	safeCastOverflowSelector          abi.Selector = 0x93dafdf1
	nativeTransferFailedSelector      abi.Selector = 0xf4b3b1bc
	erc20TransferFailedSelector       abi.Selector = 0xf27f64e4
	hookCallFailedSelector            abi.Selector = 0xa9e35b2f
)

// permit2TransferFailed is all that Permit2 says when a token refuses to move, whatever the reason.
const permit2TransferFailed = "TRANSFER_FROM_FAILED"

// Explain turns a revert of the router, Permit2, the quoter or the PoolManager, freed of its
// wrappers, into a cause and a next step. It returns nil for any other.
func Explain(revert []byte) error {
	selector := abi.SelectorOf(revert)
	switch selector {
	case router.V4TooLittleReceivedSelector, router.V4TooMuchRequestedSelector,
		router.V4TooLittleReceivedPerHopSelector, router.V4TooMuchRequestedPerHopSelector:
		return errors.New("the price moved past your slippage limit, so nothing was traded; review the new quote or allow more slippage")
	case router.TransactionDeadlinePassedSelector:
		return errors.New("the trade's deadline passed before it ran, so nothing was traded; start it again")
	case permit2.AllowanceExpiredSelector:
		return errors.New("the router's permission to spend your tokens has expired; start the trade again to renew it")
	case permit2.InsufficientAllowanceSelector:
		return errors.New("the router may spend less than this trade needs; start the trade again to approve the right amount")
	case quoter.NotEnoughLiquiditySelector, priceLimitAlreadyExceededSelector:
		return errors.New("the pool has too little liquidity to fill that; enter less, or wait for a trade the other way")
	case safeCastOverflowSelector, router.UnsafeCastSelector:
		return errTooLarge
	case poolmanager.PoolNotInitializedSelector:
		return errNoPool
	case poolmanager.SwapAmountCannotBeZeroSelector:
		return errZeroAmount
	case router.InsufficientETHSelector, router.InsufficientTokenSelector, router.InsufficientBalanceSelector,
		router.BalanceTooLowSelector, router.AddressInsufficientBalanceSelector:
		return errors.New("the router received less than the trade costs; check your balance and start again")
	case poolmanager.CurrencyNotSettledSelector, router.DeltaNotPositiveSelector, router.DeltaNotNegativeSelector:
		return errors.New("the pool received less than was sent, as happens with a token that taxes transfers; trade such a token elsewhere")
	case nativeTransferFailedSelector:
		return errors.New("your account refused the ETH from this trade; use a wallet that can receive ETH")
	case erc20TransferFailedSelector, router.SafeERC20FailedOperationSelector:
		return errTokenRefused
	case hookCallFailedSelector:
		return errors.New("the pool's hook refused the swap without a reason; try again, and do not lower the gas limit")
	case errorStringSelector:
		if reason, _ := abi.Decode(revert[4:], (*abi.Decoder).Text); reason == permit2TransferFailed {
			return errTokenRefused
		}
	}

	// The rest answer calls that this package never builds, so the router is not the expected one.
	for _, known := range []map[abi.Selector]string{router.Errors(), poolmanager.Errors()} {
		if signature, ok := known[selector]; ok {
			return errors.New("the router did not understand the trade (" + signature +
				"); this site may name the wrong router or layout, so use another copy of it")
		}
	}
	return nil
}

var errTokenRefused = errors.New("the token refused the transfer; check your balance and approval, and whether the token is paused or blocks your wallet")
