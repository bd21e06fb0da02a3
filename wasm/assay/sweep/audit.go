package sweep

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"throne/wasm/assay/catalog"
	"throne/wasm/assay/finding"
	"throne/wasm/assay/market"
	"throne/wasm/assay/reading"
	"throne/wasm/assay/verify"
	"throne/wasm/chain"
)

// Audit checks a board that came from elsewhere, and returns a result for each of its findings. Beyond running
// the citations again, it works each claim out afresh from them, so that true bytes cannot carry a false statement.
func Audit(ctx context.Context, client *chain.Client, c *catalog.Catalog, b *Board) ([]verify.Result, error) {
	if b.ChainID != c.ChainID {
		return nil, errors.New("the board is of chain " + strconv.FormatUint(b.ChainID, 10) +
			" and the deployment of chain " + strconv.FormatUint(c.ChainID, 10))
	}
	results := make([]verify.Result, len(b.Findings))
	var sound []verify.Evidence
	for i, f := range b.Findings {
		if results[i].Outcome, results[i].Detail = b.Dispute(c, f); results[i].Outcome == "" {
			sound = append(sound, f.Evidence)
		}
		results[i].Citations = len(f.Calls) + len(f.State)
	}

	urls := client.URLs()
	verifier := verify.Verifier{Client: client, Block: b.Header(), Sources: urls[:min(1, len(urls))]}
	checked := verifier.Check(ctx, sound)
	for i := range results {
		if results[i].Outcome == "" {
			results[i], checked = checked[0], checked[1:]
		}
	}
	return results, ctx.Err()
}

// Dispute returns what is wrong with a finding on its face, if anything is.
func (b *Board) Dispute(c *catalog.Catalog, f *finding.Finding) (verify.Outcome, string) {
	asset, known := c.ByAddress(f.Token)
	switch {
	case len(f.Calls) == 0:
		return verify.NoEvidence, "it cites nothing"
	case slices.ContainsFunc(f.Calls, func(c chain.Citation) bool { return c.Block != b.BlockNumber || c.ChainID != b.ChainID }):
		return verify.Mismatch, "it cites another block than the board's"
	case !known && c.Gap != "":
		return verify.Unchecked, "its token is not known, and " + c.Gap
	case !known:
		return verify.Mismatch, "the factory did not make its token"
	}
	cohort := market.Judge(b.BlockTime, b.Cohort.Size, b.Cohort.Read, b.Cohort.Stale)
	for _, again := range finding.Of(reading.Decode(c, asset, nil, f.Calls), b.BlockTime, cohort, f.Quote) {
		if again.Claim == f.Claim {
			return "", ""
		}
	}
	return verify.Mismatch, "what it states does not follow from the bytes that it cites"
}
