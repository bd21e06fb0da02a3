package reading

import (
	"context"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/text"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/lens"
	"throne/wasm/throne/settle"
)

// Challenge is a challenge, live or past.
type Challenge struct {
	ID              uint64      `json:"id"`
	Candidate       string      `json:"candidate"`
	Result          string      `json:"result"` // live, won or failed
	ChallengerStake amount.JSON `json:"challengerStake"`
	ReigningStake   amount.JSON `json:"reigningStake"`
	ChallengerWins  bool        `json:"challengerWins"`
	Stakers         uint64      `json:"stakers"`
	OpenedAt        uint64      `json:"openedAt"`
	Deadline        uint64      `json:"deadline"`
	FinalizableAt   uint64      `json:"finalizableAt"`
	FinalizedAt     uint64      `json:"finalizedAt,omitempty"`
}

func challengeOf(c *lens.ChallengeInfo) (*Challenge, error) {
	result, err := settle.Settle(throne.Totals(c))
	if err != nil {
		return nil, err
	}
	return &Challenge{
		ID: c.ID, Candidate: c.Candidate.Hex(), Result: throne.Outcome(c),
		ChallengerStake: amount.JSON(c.ChallengerStake), ReigningStake: amount.JSON(c.ReigningStake),
		ChallengerWins: result.Winner == settle.Challenger, Stakers: c.Stakers,
		OpenedAt: c.OpenedAt, Deadline: c.Deadline, FinalizableAt: c.FinalizableAt, FinalizedAt: c.FinalizedAt,
	}, nil
}

// LiveChallenges reads all that take stakes, or else all that are past their deadline, earliest first.
func (s Source) LiveChallenges(ctx context.Context, staking bool) ([]lens.ChallengeInfo, error) {
	r, err := s.pin()
	if err != nil {
		return nil, err
	}
	return s.liveChallenges(ctx, r, staking)
}

func (s Source) liveChallenges(ctx context.Context, r *pinned, staking bool) (live []lens.ChallengeInfo, err error) {
	for from := amount.New(0); ; {
		var batch chain.Batch
		var page lens.LiveChallengesResult
		chain.Into(&batch, &page, lens.At(s.Deployment.Lens).LiveChallenges(staking, from, amount.New(throne.MaxRows)))
		if _, err := r.Read(ctx, &batch); err != nil {
			return nil, err
		}
		if live = append(live, page.Rows...); !page.NextID.Gt(&from) {
			return live, nil
		}
		from = page.NextID
	}
}

func (c *Challenge) paysWhen(now uint64) string {
	switch {
	case now >= c.FinalizableAt:
		return "now"
	case now >= c.Deadline:
		return text.DateTime(c.FinalizableAt)
	}
	return text.DateTime(c.FinalizableAt) + ", if nobody stakes again"
}
