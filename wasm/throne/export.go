package throne

import (
	"context"
	"strconv"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
	"throne/wasm/throne/bind/lens"
)

// exportPageSize is the most that the lens returns at once.
const exportPageSize = 50

// ExportDynasty writes the whole log as CSV, newest first: a row for each reign, then one for each of its challenges.
// It costs a request for every fifty, and tells progress how many reigns are done.
func (t *Ticker) ExportDynasty(ctx context.Context, r chain.Reader, file *deployment.File, progress func(reigns uint64)) ([]byte, error) {
	var csv text.CSV
	csv.Row("record", "reign", "challenge", "wallet", "from", "to", "result", "earned_eth", "earned_token", "challenger_eth", "reigning_eth", "stakers")
	number := func(n uint64) string { return strconv.FormatUint(n, 10) }
	for at := (Bookmark{t.Info.ReignCount, t.Info.LatestChallengeID}); at.Reigns > 0; {
		page, err := ReadDynasty(ctx, r, file, t.Info.Ticker, at, exportPageSize)
		if err != nil {
			return nil, err
		}
		for i := range page.Eras {
			era := &page.Eras[i]
			if !era.continues(t.Info.LatestChallengeID) {
				ending := "reigning"
				if era.Reign.To != 0 {
					ending = "dethroned"
				}
				csv.Row("reign", number(era.Index+1), "", era.Reign.Controller.Hex(), timestamp(era.Reign.From), timestamp(era.Reign.To), ending,
					amount.Exact(era.EarnedEth, 18), amount.Exact(era.EarnedToken, t.Asset().Decimals), "", "", "")
			}
			for j := range era.Challenges {
				c := &era.Challenges[j].Info
				csv.Row("challenge", number(era.Index+1), number(c.ID), c.Candidate.Hex(), timestamp(c.OpenedAt), timestamp(c.FinalizedAt), Outcome(c),
					"", "", amount.Exact(c.ChallengerStake, 18), amount.Exact(c.ReigningStake, 18), number(c.Stakers))
			}
		}
		at = page.Next
		progress(t.Info.ReignCount - at.Reigns)
	}
	return csv.Bytes(), nil
}

// Outcome is a challenge's status in a word: "live", "won" or "failed".
func Outcome(c *lens.ChallengeInfo) string {
	switch c.Status {
	case StatusWon:
		return "won"
	case StatusFailed:
		return "failed"
	}
	return "live"
}

func timestamp(unix uint64) string {
	if unix == 0 {
		return ""
	}
	return text.Timestamp(unix)
}
