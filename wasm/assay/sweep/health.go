package sweep

import (
	"strconv"

	"throne/wasm/assay/finding"
	"throne/wasm/text"
)

// Seconds.
const (
	// MaxAge is how long a board stays healthy.
	MaxAge = 20 * 60
	// CitationLifetime is how long Robinhood Chain's public RPC keeps a block's state, at the least.
	CitationLifetime = 505
	// shareCountHold is how long a board is preferred to one with far fewer share-count findings. They can
	// really vanish, so the old board must not win for ever.
	shareCountHold = 45 * 60
)

// Degraded lists what makes b unfit to publish. previous is the board that it would replace, or nil.
func (b *Board) Degraded(previous *Board) (reasons []string) {
	fail := func(condition bool, reason string) {
		if condition {
			reasons = append(reasons, reason)
		}
	}
	of := func(part, whole int) string { return strconv.Itoa(part) + " of " + strconv.Itoa(whole) }

	fail(10*len(b.Errors) > b.AssetsScanned, of(len(b.Errors), b.AssetsScanned)+" assets could not be assessed")
	fail(!b.Cohort.Quorum, "only "+of(b.Cohort.Read, b.Cohort.Size)+" feeds could be read")
	fail(len(b.Withheld) > len(b.Findings), of(len(b.Withheld), len(b.Withheld)+len(b.Findings))+" findings were withheld")
	if previous == nil {
		return reasons
	}
	fail(b.ChainID != previous.ChainID, "the last board is of another chain")
	fail(b.BlockTime < previous.BlockTime, "the last board is newer")
	fail(5*b.AssetsScanned < 4*previous.AssetsScanned, "it covers "+of(b.AssetsScanned, previous.AssetsScanned)+" assets of the last board")
	fail(len(b.Findings) == 0 && len(previous.Findings) > 0, "it has no findings where the last board had some")
	now, before := b.Count(finding.ShareCount), previous.Count(finding.ShareCount)
	fail(5*now < 4*before && b.BlockTime <= previous.BlockTime+shareCountHold, "it has "+of(now, before)+" share-count findings of the last board")
	return reasons
}

// Problems lists what makes b unhealthy at a time: being degraded, or old.
func (b *Board) Problems(now uint64) []string {
	problems := b.Degraded(nil)
	if now > b.BlockTime+MaxAge {
		problems = append(problems, "it is "+text.Duration(now-b.BlockTime)+" old")
	}
	return problems
}
