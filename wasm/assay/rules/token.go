// Package rules decides, from what was read, whether a share count and a price can be trusted.
// It is AssayGuard in Go: the same checks in the same order, with the same reasons.
//
// A nil field is a read that failed.
package rules

import (
	"cmp"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
)

const (
	// MultiplierDecimals holds whatever decimals the token has.
	MultiplierDecimals = 18
	// USDDecimals is the precision of every dollar figure.
	USDDecimals = 8
	// One is the multiplier of a token that stands for exactly one share.
	One = 1e18

	maxDecimals = 36
)

// Token is what was read from a Stock Token, and about it, at one block.
type Token struct {
	Address common.Address
	NoCode  bool

	Multiplier, NewMultiplier, EffectiveAt *uint256.Int
	Decimals                               *uint8
	OraclePaused, Paused                   *bool

	UID *common.Hash
	// Registered is the factory's token for UID.
	Registered *common.Address
}

// MultiplierFault says why the multiplier cannot be used.
func (t *Token) MultiplierFault() Fault {
	switch {
	case t.NoCode:
		return TokenNoCode
	case t.Multiplier == nil:
		return MultiplierUnreadable
	case t.Multiplier.IsZero():
		return MultiplierZero
	}
	return ""
}

// PauseFault is empty only when the oracle is known not to be paused.
func (t *Token) PauseFault() Fault {
	switch {
	case t.OraclePaused == nil:
		return OraclePauseUnreadable
	case *t.OraclePaused:
		return OraclePaused
	}
	return ""
}

// SharesDown returns the shares that a balance stands for.
func (t *Token) SharesDown(balance *uint256.Int) (shares uint256.Int, fault Fault) {
	if balance == nil && !t.NoCode {
		return shares, BalanceUnreadable
	}
	if fault := cmp.Or(t.MultiplierFault(), t.PauseFault()); fault != "" {
		return shares, fault
	}
	return mulDivDown(*balance, *t.Multiplier, amount.New(One), SharesOverflow)
}

// ValueDown returns a balance's worth in dollars. The feed prices a token, so the multiplier is not applied.
// The value is nil with any fault but Stale.
func (t *Token) ValueDown(balance *uint256.Int, f *Feed, now uint64) (usd8 *uint256.Int, fault Fault) {
	if _, fault := t.SharesDown(balance); fault != "" {
		return nil, fault
	}
	whole, fault := unit(t.Decimals, TokenDecimalsUnreadable, TokenDecimalsTooMany)
	if fault != "" {
		return nil, fault
	}
	price, fault := f.PriceDown(now)
	value, overflow := mulDivDown(*balance, price, whole, ValueOverflow)
	if overflow != "" || fault != "" && fault != Stale {
		return nil, cmp.Or(fault, overflow)
	}
	return &value, fault
}

// OriginFault is empty only for a token that the factory made.
func (t *Token) OriginFault() Fault {
	switch {
	case t.UID == nil:
		return UIDUnreadable
	case t.Registered == nil:
		return FactoryUnreadable
	case *t.Registered != t.Address:
		return NotGenuine
	}
	return ""
}

// TransferFault is empty only when a holder could move the token.
func (t *Token) TransferFault(blocked *bool) Fault {
	switch {
	case t.Paused == nil:
		return PauseUnreadable
	case *t.Paused:
		return TransfersPaused
	case blocked == nil:
		return BlocklistUnreadable
	case *blocked:
		return HolderBlocked
	}
	return ""
}

func unit(decimals *uint8, unreadable, tooMany Fault) (whole uint256.Int, fault Fault) {
	if decimals == nil {
		return whole, unreadable
	}
	whole, err := amount.Pow10(*decimals)
	if err != nil || *decimals > maxDecimals {
		return whole, tooMany
	}
	return whole, ""
}

func mulDivDown(a, b, d uint256.Int, overflow Fault) (uint256.Int, Fault) {
	v, err := amount.MulDivDown(a, b, d)
	if err != nil {
		return uint256.Int{}, overflow
	}
	return v, ""
}
