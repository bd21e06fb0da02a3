package previewio

import (
	"throne/wasm/amount"
	"throne/wasm/throne/pledge"
	"throne/wasm/throne/settle"
)

// Report is a preview as JSON. Scripts rely on its keys.
type Report struct {
	ChallengerWins bool        `json:"challengerWins"`
	Slash          amount.JSON `json:"slash"`
	WinnerBonus    amount.JSON `json:"winnerBonus"`
	Treasury       amount.JSON `json:"treasury"`
	ToFlip         amount.JSON `json:"toFlip"`
	ToHold         amount.JSON `json:"toHold"`

	Payout   *amount.JSON `json:"payout,omitzero"`
	IfWins   *outcome     `json:"ifWins,omitzero"`
	IfLoses  *outcome     `json:"ifLoses,omitzero"`
	Warnings []warning    `json:"warnings,omitzero"`

	Coalition *membership `json:"coalition,omitzero"`

	Dust    *amount.JSON `json:"dust,omitzero"`
	Wallets []payout     `json:"wallets,omitzero"`
}

type outcome struct {
	Payout       amount.JSON `json:"payout"`
	AssumedStake amount.JSON `json:"assumedStake"`
}

type warning struct {
	Kind settle.WarningKind `json:"kind"`
	Text string             `json:"text"`
}

type payout struct {
	Wallet string      `json:"wallet"`
	Payout amount.JSON `json:"payout"`
}

func ofResult(r *settle.Result) Report {
	return Report{
		ChallengerWins: r.Winner == settle.Challenger,
		Slash:          amount.JSON(r.Slash),
		WinnerBonus:    amount.JSON(r.Bonus),
		Treasury:       amount.JSON(r.Treasury),
		ToFlip:         amount.JSON(r.ToFlip),
		ToHold:         amount.JSON(r.ToHold),
	}
}

// OfStake reports a scenario, with what its stake would pay if it has one.
func OfStake(p *settle.Preview, withStake bool) Report {
	out := ofResult(&p.After)
	if !withStake {
		return out
	}
	ifPossible := func(o *settle.Outcome) *outcome {
		if !o.Possible {
			return nil
		}
		return &outcome{amount.JSON(o.Payout), amount.JSON(o.Assumed)}
	}
	out.Payout, out.IfWins, out.IfLoses = (*amount.JSON)(&p.Payout), ifPossible(&p.Win), ifPossible(&p.Lose)
	out.Warnings = make([]warning, len(p.Warnings))
	for i, w := range p.Warnings {
		out.Warnings[i] = warning(w)
	}
	return out
}

// OfPledges reports a list of pledges.
func OfPledges(s *pledge.Settlement) Report {
	out := ofResult(&s.Result)
	out.Dust = (*amount.JSON)(&s.Dust)
	for i, wallet := range s.Wallets {
		out.Wallets = append(out.Wallets, payout{wallet.Name, amount.JSON(s.Payouts[i])})
	}
	return out
}
