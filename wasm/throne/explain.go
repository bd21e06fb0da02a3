package throne

import (
	"fmt"

	"throne/wasm/abi"
	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/throne/bind/hook"
	"throne/wasm/throne/bind/registry"
)

// Reasons words the errors of the registry and the hook. An error of the same name has the same selector in both.
func Reasons() chain.Reasons {
	const internal = "the hook refused a call that only its own contracts may make: check the addresses in deployment.json"
	return chain.Reasons{
		registry.ZeroAddressSelector:                    "the zero address cannot hold a throne or be paid: enter another address",
		registry.TickerTakenSelector:                    "this ticker is already registered: choose another symbol",
		registry.UnknownTickerSelector:                  "no such ticker is registered: check the spelling",
		registry.InvalidSymbolSelector:                  "the token's symbol is not 1 to 16 letters and digits: check the token's address",
		registry.TokenTakenSelector:                     "this token has a ticker under its earlier symbol: search for it by address",
		registry.SafeCastOverflowedUintDowncastSelector: "a number is more than the contract can hold: report this as a fault",
		registry.SymbolMismatchSelector:                 "the token's symbol belongs to another ticker: register it under its own",
		registry.WrongBondSelector:                      "the bond is exactly 0.01 ETH: send it unchanged",
		registry.CandidateIsHolderSelector:              "that wallet already holds this throne: name another wallet",
		registry.ChallengeAlreadyLiveSelector:           "a challenge is already live: stake in it, or wait until it is finalized",
		registry.TooEarlyToOpenSelector:                 "this throne cannot be challenged yet: wait until it opens",
		registry.UnknownChallengeSelector:               "there is no such challenge: look up the ticker again",
		registry.InvalidSideSelector:                    "a stake is for the challenger or for the holder: choose one",
		registry.ZeroStakeSelector:                      "a stake must be more than zero: enter an amount",
		registry.StakeTooLargeSelector:                  "the stake is more than the contract can hold: enter less",
		registry.StakingClosedSelector:                  "staking has closed, so nothing was staked: wait for the result",
		registry.TooEarlyToFinalizeSelector:             "the 24-hour wait is still running: finalize once it is over",
		registry.AlreadyFinalizedSelector:               "someone has finalized this challenge already: claim your stake, if you have one",
		registry.NotFinalizedSelector:                   "the challenge is not finalized yet: finalize it, then claim",
		registry.NothingToClaimSelector:                 "this wallet has nothing to claim: check that it is the right account",
		registry.UnknownReignSelector:                   "there is no such reign: look up the ticker again",
		registry.TransferFailedSelector:                 "the recipient refused the payment, so nothing was claimed: claim to another address",

		hook.CutTooHighSelector:               "a throne's fee is at most 5%: enter less",
		hook.TickerHasPoolSelector:            "this ticker already has its pool: trade in that one",
		hook.SafeERC20FailedOperationSelector: "the token refused the transfer, so nothing was claimed: try claiming to another address",
		hook.HookAddressNotValidSelector:      internal,
		hook.NotPoolManagerSelector:           internal,
		hook.NotDeployerSelector:              internal,
		hook.WrongHookSelector:                internal,
		hook.TokenNotInPoolSelector:           internal,
		hook.PoolAlreadyRegisteredSelector:    internal,
		hook.PoolNotRegisteredSelector:        internal,
	}
}

func explain(revert []byte) error {
	if early, err := registry.DecodeTooEarlyToOpenError(revert); err == nil {
		return errTooEarlyToOpen(early.OpensAt)
	}
	if early, err := registry.DecodeTooEarlyToFinalizeError(revert); err == nil {
		return errTooEarlyToFinalize(early.FinalizableAt)
	}
	return Reasons().Explain(revert)
}

func errTooEarlyToOpen(at uint64) error {
	return fmt.Errorf("this throne cannot be challenged until %s", text.DateTime(at))
}

func errTooEarlyToFinalize(at uint64) error {
	return fmt.Errorf("the challenge cannot be finalized until %s", text.DateTime(at))
}

// refusal is the error that the registry would give, for a check made before asking it.
func refusal(selector abi.Selector) error { return explain(selector.With()) }
