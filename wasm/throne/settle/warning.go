package settle

import "throne/wasm/amount"

// Warning is a consequence of a stake that its sender may not expect.
type Warning struct {
	Kind WarningKind
	Text string // whole sentences, with the amount that would mend it
}

// WarningKind names a warning for programs.
type WarningKind string

// The kinds of warning.
const (
	// DefenceLosesThrone: the defence supplies the quorum and does not catch up.
	DefenceLosesThrone WarningKind = "defence-loses-throne"
	// BelowQuorum: the challenger leads, but too little is staked for that to count.
	BelowQuorum WarningKind = "below-quorum"
	// StillLosing: the side is behind, or is a challenger that only ties.
	StillLosing WarningKind = "still-losing"
	// BothSides: the wallet backs both sides, so one of its stakes is slashed.
	BothSides WarningKind = "both-sides"
)

func (p *Preview) warnings() []Warning {
	var found []Warning
	if kind, text := p.standingWarning(); kind != "" {
		found = append(found, Warning{kind, text})
	}
	if !p.Position.Reigning.IsZero() && !p.Position.Challenger.IsZero() {
		found = append(found, Warning{BothSides, "You would have stakes on both sides. Whichever wins, the other stake loses 20%."})
	}
	return found
}

// standingWarning warns about where the stake leaves its side.
func (p *Preview) standingWarning() (WarningKind, string) {
	missing := amount.SpokenETH(p.After.Needs(p.Side))
	backing := p.Position.On(p.Side)
	defending := p.Side == Reigning && !backing.IsZero()
	switch {
	case p.Side == Reigning && p.Before.Winner == Reigning && p.After.Winner == Challenger:
		toTie := amount.SubOrZero(p.Totals.Challenger, p.Totals.Reigning)
		return DefenceLosesThrone, "This defence would lose the throne: it supplies the quorum that the challenger lacks, " +
			"and leaves the challenger ahead. Stake at least " + amount.SpokenETH(toTie) +
			", or less than " + amount.SpokenETH(p.Before.ToQuorum) + "."
	case p.After.LeadsBelowQuorum() && defending:
		return BelowQuorum, "The throne holds only because the quorum is missed, and every defence brings it closer. " +
			"Another " + amount.SpokenETH(p.After.ToQuorum) + " from either side would meet it."
	case p.After.LeadsBelowQuorum():
		return BelowQuorum, "The challenger leads below the quorum of " + amount.SpokenETH(amount.New(QuorumWei)) +
			", so its side would lose 20%. It needs " + amount.SpokenETH(p.After.ToQuorum) + " more."
	case p.After.Winner == p.Side || backing.IsZero():
		return "", ""
	case p.After.Totals.Challenger.Eq(&p.After.Totals.Reigning):
		return StillLosing, "A tie keeps the throne, so your stake would lose 20%. The challenger needs " + missing + " more."
	}
	return StillLosing, "Your side would still be behind, and your stake would lose 20%. It needs " + missing + " more."
}
