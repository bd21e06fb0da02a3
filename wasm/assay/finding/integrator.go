package finding

import (
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/assay/position"
	"throne/wasm/assay/reading"
	"throne/wasm/assay/rules"
	"throne/wasm/assay/verify"
)

// Below these a holding is too small to report: $1,000, or without a fresh price a hundredth of a share of difference.
const (
	materialUSD8        = 1000e8
	materialShareOfUnit = 100
)

// OfUnawareHolder returns the finding for one position of a contract whose code never asks for the
// multiplier, or nil if the position is immaterial. code is the evidence about that code.
func OfUnawareHolder(r *reading.Reading, p *position.Position, code verify.Evidence) *Finding {
	if !r.Diverges() || p.ShareEquivalents == nil || p.TokenDecimals == nil || !material(p) {
		return nil
	}
	misread := rules.Misread(*r.Token.Multiplier)
	f := about(r, NotAware, "", "the users of this contract, if it treats a balance as a share count")
	f.ID = "integrator-" + common.Bytes2Hex(p.Holder[:4]) + "-" + r.Symbol
	f.Severity = max(scale(misread), Medium) - 1
	f.measure(misread, "error of a balance read as a share count")
	f.Title = "This contract holds " + r.Symbol + " and its code does not ask for the multiplier"
	f.Statement = "Its " + short(*r.Balance, *p.TokenDecimals) + " tokens stand for " +
		short(uint256.Int(*p.ShareEquivalents), *p.TokenDecimals) +
		" shares. That matters only if it needs a share count or uses an off-chain price; it may do neither."
	f.State = code.State
	f.Calls = append(slices.Clone(code.Calls), r.CiteToken("uiMultiplier", "balanceOf", "decimals")...)
	if p.ValueConfidence == position.High {
		f.Calls = append(f.Calls, r.CiteFeed()...)
	}
	return f
}

func material(p *position.Position) bool {
	if p.ValueConfidence == position.High {
		return !(*uint256.Int)(p.ValueUSD8).LtUint64(materialUSD8)
	}
	difference := rules.Distance(uint256.Int(*p.RawBalance), uint256.Int(*p.ShareEquivalents))
	unit, _ := amount.Pow10(*p.TokenDecimals)
	least, _ := amount.DivUp(unit, amount.New(materialShareOfUnit))
	return !difference.Lt(&least)
}
