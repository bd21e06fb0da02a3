package throne

import (
	"throne/wasm/text"
	"throne/wasm/throne/bind/lens"
)

// A challenge's status, as the registry numbers it.
const (
	StatusLive   = 1
	StatusWon    = 2
	StatusFailed = 3
)

// Stage names a phase, in JSON too.
type Stage string

// The stages of a throne.
const (
	Protected   Stage = "protected"   // the reign is younger than MIN_REIGN
	Cooldown    Stage = "cooldown"    // a challenge has just failed
	Open        Stage = "open"        // anyone may challenge
	Staking     Stage = "staking"     // a challenge takes stakes
	Timelock    Stage = "timelock"    // the result is fixed but not yet applied
	Finalizable Stage = "finalizable" // anyone may apply it
)

// Phase is a stage and the time at which it ends by itself, or zero if it waits for a transaction.
type Phase struct {
	Stage Stage
	Until uint64
}

// PhaseOf is the phase of a ticker at a time. latest is its most recent challenge, or nil.
func PhaseOf(info *lens.TickerInfo, latest *lens.ChallengeInfo, now uint64) Phase {
	switch {
	case latest != nil && latest.Status == StatusLive:
		return LivePhase(latest, now)
	case now >= info.NextOpenAt:
		return Phase{Stage: Open}
	case latest != nil && latest.Status == StatusFailed:
		return Phase{Cooldown, info.NextOpenAt}
	}
	return Phase{Protected, info.NextOpenAt}
}

// LivePhase is the phase of a challenge that is not finalized.
func LivePhase(c *lens.ChallengeInfo, now uint64) Phase {
	switch {
	case now < c.Deadline:
		return Phase{Staking, c.Deadline}
	case now < c.FinalizableAt:
		return Phase{Timelock, c.FinalizableAt}
	}
	return Phase{Stage: Finalizable}
}

// Contested reports whether a challenge is live.
func (p Phase) Contested() bool {
	return p.Stage == Staking || p.Stage == Timelock || p.Stage == Finalizable
}

// Label names the phase in a word or three.
func (p Phase) Label() string {
	label, _ := p.words()
	return label
}

// Countdown says how the phase ends, such as "Staking closes in 2 d 4 h", or "" if time does not end it.
func (p Phase) Countdown(now uint64) string {
	_, ending := p.words()
	if p.Until <= now {
		return ""
	}
	return ending + " in " + text.Duration(p.Until-now)
}

func (p Phase) words() (label, ending string) {
	switch p.Stage {
	case Protected:
		return "New reign", "Open to challenge"
	case Cooldown:
		return "Cooling down", "Open to challenge"
	case Staking:
		return "Under challenge", "Staking closes"
	case Timelock:
		return "Staking closed", "Can be finalized"
	case Finalizable:
		return "Ready to finalize", ""
	}
	return "Open to challenge", ""
}
