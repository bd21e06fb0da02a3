// Package settle is the one implementation of how a challenge settles. The stake
// form, the calculator and the CLI all use it, and test/parity holds it equal to
// ThroneRegistry, to the wei.
package settle

import (
	"errors"
	"strings"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/text"
)

// The registry's fixed amounts, in wei.
const (
	BondWei   = 10_000_000_000_000_000
	QuorumWei = 50_000_000_000_000_000
)

// The registry's fixed periods, in seconds.
const (
	Window   = 72 * 3600
	Timelock = 24 * 3600
	Cooldown = 3 * 24 * 3600
)

// sideBits is the width in which the registry stores a side's total. Within it
// no sum or product in this package can overflow 256 bits.
const sideBits = 96

// ErrTooLarge is the error for a side's total that the registry cannot store.
var ErrTooLarge = errors.New("the stakes on one side exceed what the contract can hold, about 79 billion ETH")

// Side is a side of a challenge, numbered as in the contract.
type Side uint8

// The two sides.
const (
	Reigning Side = iota
	Challenger
)

// ParseSide reads a side by its name or a common synonym, in any letter case.
func ParseSide(s string) (Side, error) {
	switch strings.TrimSuffix(strings.ToLower(strings.TrimSuffix(text.Fold(s), ".")), " side") {
	case "reigning", "reign", "defend", "defender", "defenders", "defending", "defence", "defense", "holder", "incumbent":
		return Reigning, nil
	case "challenger", "challengers", "challenge", "challenging":
		return Challenger, nil
	}
	return 0, errors.New(`"` + text.Safe(s, 32) + `" is not a side: write challenger or reigning`)
}

// String returns "reigning" or "challenger".
func (s Side) String() string {
	if s == Challenger {
		return "challenger"
	}
	return "reigning"
}

// Phrase names the side in a sentence.
func (s Side) Phrase() string {
	if s == Challenger {
		return "challenger's side"
	}
	return "holder's side"
}

// Other returns the opposing side.
func (s Side) Other() Side { return s ^ 1 }

// Stakes is wei on each side: a challenge's totals, or one wallet's part of them.
type Stakes struct {
	Reigning, Challenger uint256.Int
}

// On returns the stake on one side.
func (s Stakes) On(side Side) uint256.Int {
	if side == Challenger {
		return s.Challenger
	}
	return s.Reigning
}

// Total returns the stake on both sides, for stakes that Add or Settle accepted.
func (s Stakes) Total() uint256.Int { return sum(s.Reigning, s.Challenger) }

// Add returns the stakes with wei more on one side, or ErrTooLarge.
func (s Stakes) Add(side Side, wei uint256.Int) (Stakes, error) {
	total, err := amount.Add(s.On(side), wei)
	if side == Challenger {
		s.Challenger = total
	} else {
		s.Reigning = total
	}
	if err != nil || !s.fit() {
		return Stakes{}, ErrTooLarge
	}
	return s, nil
}

func (s Stakes) fit() bool {
	return s.Reigning.BitLen() <= sideBits && s.Challenger.BitLen() <= sideBits
}

// sum is for amounts bounded by sideBits.
func sum(a, b uint256.Int) uint256.Int { return *a.Add(&a, &b) }
