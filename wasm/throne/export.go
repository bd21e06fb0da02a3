package throne

import (
	"context"
	"errors"
	"strconv"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/text"
	"throne/wasm/throne/bind/lens"
)

// ExportDynasty is ExportLog with every transaction hash left blank.
//
// Deprecated: use [Ticker.ExportLog].
func (t *Ticker) ExportDynasty(ctx context.Context, r chain.Reader, file *deployment.File, progress func(reigns uint64)) ([]byte, error) {
	eras, err := t.readEras(ctx, r, file, progress)
	if err != nil {
		return nil, err
	}
	return t.export(eras, &milestones{}).CSV, nil
}

// An Export is a ticker's whole dynasty log.
type Export struct {
	// CSV has a row for each reign, newest first, each followed by a row for each of its challenges.
	CSV []byte
	// Missing counts the cells whose transaction the node's logs did not yield. They are blank.
	Missing int
}

// Gaps says what is missing, or is nil.
func (e *Export) Gaps() error {
	if e.Missing == 0 {
		return nil
	}
	return errors.New("the log is whole, but the node's logs left " + text.Count(e.Missing, "cell") + " without a transaction hash: try again, or choose another RPC")
}

// ExportLog costs r a request for every fifty reigns or challenges, and then searches client's logs for their transactions.
// It tells progress how many reigns are done.
func (t *Ticker) ExportLog(ctx context.Context, r chain.Reader, client *chain.Client, file *deployment.File, progress func(reigns uint64)) (Export, error) {
	eras, err := t.readEras(ctx, r, file, progress)
	if err != nil {
		return Export{}, err
	}
	registeredAt, firstChallenge, head := uint64(0), uint64(0), t.Head.Number
	for i := range eras {
		registeredAt = eras[i].Reign.From
		if challenges := eras[i].Challenges; len(challenges) > 0 {
			firstChallenge = challenges[len(challenges)-1].Info.L2Block
		}
	}
	if latest, err := client.Header(ctx, 0); err == nil {
		head = latest.Number // a challenge may have been finalized since the ticker was read
	}
	var found milestones
	_ = found.read(ctx, client, file.Registry, t, registeredAt, firstChallenge, head) // the log is worth having without them, and Missing says so
	return t.export(eras, &found), ctx.Err()
}

func (t *Ticker) readEras(ctx context.Context, r chain.Reader, file *deployment.File, progress func(reigns uint64)) (eras []Era, err error) {
	for at := (Bookmark{t.Info.ReignCount, t.Info.LatestChallengeID}); at.Reigns > 0; {
		page, err := ReadDynasty(ctx, r, file, t.Info.Ticker, at, MaxRows)
		if err != nil {
			return nil, err
		}
		eras, at = append(eras, page.Eras...), page.Next
		progress(t.Info.ReignCount - at.Reigns)
	}
	return eras, nil
}

func (t *Ticker) export(eras []Era, found *milestones) (e Export) {
	number := func(n uint64) string { return strconv.FormatUint(n, 10) }
	transaction := func(at uint64, hash common.Hash) string {
		switch {
		case at == 0:
			return ""
		case hash == common.Hash{}:
			e.Missing++
			return ""
		}
		return hash.Hex()
	}
	beganBy := map[uint64]uint64{} // by a reign's index, the challenge that began it
	for i := range eras {
		beganBy[eras[i].Index+1] = eras[i].Reign.EndedBy
	}

	var csv text.CSV
	csv.Row("record", "reign", "challenge", "wallet", "from", "to", "result", "earned_eth", "earned_token", "challenger_eth", "reigning_eth", "stakers",
		"staking_closes", "from_tx", "to_tx")
	for i := range eras {
		era := &eras[i]
		if reign := &era.Reign; !era.continues(t.Info.LatestChallengeID) {
			ending := "reigning"
			if reign.To != 0 {
				ending = "dethroned"
			}
			csv.Row("reign", number(era.Index+1), "", reign.Controller.Hex(), timestamp(reign.From), timestamp(reign.To), ending,
				amount.Exact(era.EarnedEth, 18), amount.Exact(era.EarnedToken, t.Asset().Decimals), "", "", "",
				"", transaction(reign.From, found.finalization(beganBy[era.Index])), transaction(reign.To, found.finalization(reign.EndedBy)))
		}
		for j := range era.Challenges {
			c := &era.Challenges[j].Info
			csv.Row("challenge", number(era.Index+1), number(c.ID), c.Candidate.Hex(), timestamp(c.OpenedAt), timestamp(c.FinalizedAt), Outcome(c),
				"", "", amount.Exact(c.ChallengerStake, 18), amount.Exact(c.ReigningStake, 18), number(c.Stakers),
				timestamp(c.Deadline), transaction(c.OpenedAt, found.opening(c.ID)), transaction(c.FinalizedAt, found.finalization(c.ID)))
		}
	}
	e.CSV = csv.Bytes()
	return e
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
