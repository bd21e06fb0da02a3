package finding

import (
	"context"

	"throne/wasm/assay/verify"
)

// Publish verifies findings, worst first, and parts those whose every citation reproduced from the rest.
func Publish(ctx context.Context, v verify.Verifier, findings []*Finding) (published, withheld []*Finding) {
	Sort(findings)
	evidence := make([]verify.Evidence, len(findings))
	for i, f := range findings {
		evidence[i] = f.Evidence
	}
	published, withheld = []*Finding{}, []*Finding{}
	for i, result := range v.Check(ctx, evidence) {
		f := findings[i]
		if f.Verification = result; result.Outcome == verify.Reproduced {
			published = append(published, f)
		} else {
			withheld = append(withheld, f)
		}
	}
	return published, withheld
}
