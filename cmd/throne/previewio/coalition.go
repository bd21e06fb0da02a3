package previewio

import (
	"errors"
	"strings"
	"time"

	"github.com/holiman/uint256"

	"throne/wasm/amount"
	"throne/wasm/text"
	"throne/wasm/throne/coalition"
	"throne/wasm/throne/settle"
)

// CoalitionRequest is a coalition.Sketch as it was typed, with an income in ETH to share out.
type CoalitionRequest struct {
	Challenger, Reigning, Stake Input
	Goal, Fee                   Input
	Staked, Shares, TimeLeft    Input
	Income                      Input
}

// CoalitionPreview is the preview of joining. Income is nil unless one was given.
type CoalitionPreview struct {
	*coalition.Preview
	Income *uint256.Int
}

// Preview joins the coalition on paper, or reports every input that cannot be read.
func (r CoalitionRequest) Preview() (p CoalitionPreview, err error) {
	var problems []error
	sketch := coalition.Sketch{
		Totals: settle.Stakes{Challenger: wei(r.Challenger, &problems), Reigning: wei(r.Reigning, &problems)},
		Stake:  wei(r.Stake, &problems), Goal: wei(r.Goal, &problems), Staked: wei(r.Staked, &problems),
		FeeBps:      parse(r.Fee, amount.ParsePercent, &problems),
		Shares:      parse(r.Shares, func(typed string) (uint256.Int, error) { return amount.Parse(typed, 0) }, &problems),
		SecondsLeft: settle.Window,
	}
	if r.TimeLeft.Given {
		sketch.SecondsLeft = parse(r.TimeLeft, parseSeconds, &problems)
	}
	if r.Income.Given {
		p.Income = new(wei(r.Income, &problems))
	}
	switch {
	case len(problems) > 0:
		return p, errors.Join(problems...)
	case sketch.Stake.IsZero():
		return p, errors.New(r.Stake.Name + ": a stake must be more than zero")
	}
	p.Preview, err = sketch.Preview()
	return p, err
}

func parseSeconds(typed string) (uint64, error) {
	span, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(typed, " ", "")))
	if err != nil || span < 0 || span%time.Second != 0 {
		return 0, errors.New(`"` + text.Safe(typed, 32) + `" is not a span in whole seconds: write it like 48h, 1h30m or 60s`)
	}
	return uint64(span / time.Second), nil
}

type membership struct {
	Shares        amount.JSON  `json:"shares"`
	TotalShares   amount.JSON  `json:"totalShares"`
	WorstTotal    amount.JSON  `json:"worstTotalShares"`
	ShareBps      uint64       `json:"shareBps"`
	WorstShareBps uint64       `json:"worstShareBps"`
	FeeBps        uint64       `json:"feeBps"`
	Organiser     bool         `json:"organiser"`
	Room          amount.JSON  `json:"room"`
	Fees          *amount.JSON `json:"fees,omitzero"`
	WorstFees     *amount.JSON `json:"worstFees,omitzero"`
}

// OfCoalition reports the joining of a coalition. The payouts are the member's.
func OfCoalition(p CoalitionPreview) Report {
	out := OfStake(p.Challenge, true)
	out.Coalition = &membership{
		Shares: amount.JSON(p.Now.Shares), TotalShares: amount.JSON(p.Now.Total), WorstTotal: amount.JSON(p.Worst.Total),
		ShareBps: p.Now.Bps(), WorstShareBps: p.Worst.Bps(), FeeBps: p.Now.FeeBps, Organiser: p.Now.Organiser, Room: amount.JSON(p.Room),
	}
	if p.Income != nil {
		out.Coalition.Fees, out.Coalition.WorstFees = new(amount.JSON(p.Now.Of(*p.Income))), new(amount.JSON(p.Worst.Of(*p.Income)))
	}
	return out
}
