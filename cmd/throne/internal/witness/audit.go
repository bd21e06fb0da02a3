package witness

import (
	"context"

	"throne/wasm/assay/catalog"
	"throne/wasm/assay/mandate"
	"throne/wasm/assay/sweep"
	"throne/wasm/assay/verify"
	"throne/wasm/chain"
)

// Live is a chain and its tokens, against which a board can be checked.
type Live struct {
	Client  *chain.Client
	Catalog *catalog.Catalog
}

// Audit checks each finding of a board by every means at hand. With a nil live, that is Replay. Otherwise it is
// sweep.Audit, where a witness stands in for state that the node has forgotten, and a false witness fails its findings.
func Audit(ctx context.Context, live *Live, b *sweep.Board) ([]verify.Result, error) {
	if live == nil {
		return Replay(ctx, b)
	}
	results, err := sweep.Audit(ctx, live.Client, live.Catalog, b)
	if err != nil || b.Witness == nil {
		return results, err
	}
	replayed, err := Replay(ctx, b)
	if err != nil {
		return nil, err
	}
	header, err := live.Client.Header(ctx, b.BlockNumber)
	confirmed := err == nil && header == b.Header()
	for i, replay := range replayed {
		switch asked := results[i]; {
		case asked.Outcome == verify.Mismatch:
		case replay.Outcome == verify.Mismatch:
			results[i] = replay
		case asked.Outcome != verify.Reproduced && confirmed && live.vouchesFor(b, i):
			results[i] = replay
			results[i].Endpoint = asked.Endpoint
		}
	}
	return results, ctx.Err()
}

// vouchesFor reports whether a finding is about one of this deployment's tokens, whatever factory the witness names.
func (l *Live) vouchesFor(b *sweep.Board, i int) bool {
	outcome, _ := b.Dispute(l.Catalog, b.Findings[i])
	return outcome == ""
}

// Try reproduces the one finding of a board that sweep.Board.Only has cut, for mandate.Adjudicate.
func Try(ctx context.Context, live *Live, b *sweep.Board) (mandate.Case, error) {
	c := mandate.Case{Finding: b.Findings[0]}
	switch {
	case live != nil:
		c.Asset, _ = live.Catalog.ByAddress(c.Finding.Token)
	case b.Witness != nil:
		c.Asset = assetOf(b.Witness, c.Finding)
	default:
		c.Check = verify.Result{Outcome: verify.Unchecked, Detail: "the board has no witness, and no deployment names a node to ask"}
		return c, nil
	}
	results, err := Audit(ctx, live, b)
	if err == nil {
		c.Check = results[0]
	}
	return c, err
}
