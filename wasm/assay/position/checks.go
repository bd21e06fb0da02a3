package position

import (
	"slices"

	"throne/wasm/assay/reading"
	"throne/wasm/assay/rules"
)

// Checks are true where established. False means failed or not completed; Position.Checklist says which.
type Checks struct {
	Genuine        bool `json:"genuine"`
	MultiplierSane bool `json:"multiplierSane"`
	PauseChecked   bool `json:"pauseChecked"` // the oracle's pause flag was read, whatever it says
	FeedRead       bool `json:"feedRead"`
	FeedMatches    bool `json:"feedMatches"`
	PriceSane      bool `json:"priceSane"`
	RoundComplete  bool `json:"roundComplete"`
	PriceFresh     bool `json:"priceFresh"`
	Transferable   bool `json:"transferable"`
}

// State is how a check ended.
type State string

// The states.
const (
	Passed       State = "passed"
	Failed       State = "failed"
	NotCompleted State = "not completed"
)

// Check is one check, in words.
type Check struct {
	Label string
	State State
}

func (p *Position) check(r *reading.Reading, now uint64) {
	// A check with no fault passed, one with a fault of its own failed, and any other fault cut it short.
	add := func(label string, fault rules.Fault, own ...rules.Fault) (passed bool) {
		state := NotCompleted
		if fault == "" {
			state = Passed
		} else if slices.Contains(own, fault) {
			state = Failed
		}
		p.Checklist = append(p.Checklist, Check{label, state})
		return fault == ""
	}
	c, token, feed := &p.Checks, &r.Token, &r.Feed
	c.Genuine = add("Made by the issuer's factory", token.OriginFault(), rules.NotGenuine)
	c.MultiplierSane = add("Multiplier is above zero", token.MultiplierFault(), rules.MultiplierZero)
	c.PauseChecked = token.OraclePaused != nil
	add("Oracle is not paused", token.PauseFault(), rules.OraclePaused)
	add("No change is scheduled", token.ScheduleFault(), rules.Scheduled, rules.ScheduledUndated)
	c.Transferable = add("Balance can be moved", token.TransferFault(r.Blocked), rules.TransfersPaused, rules.HolderBlocked)
	if !r.Asset.HasFeed() {
		add("Has a price feed", rules.NoFeed, rules.NoFeed)
		return
	}

	_, priceFault := feed.PriceDown(now)
	c.FeedRead = feed.Round != nil && feed.Decimals != nil
	c.FeedMatches = add("Feed names this token", feed.PairingFault(r.Symbol), rules.ForeignFeed)
	c.PriceSane = add("Price is above zero", feed.AnswerFault(), rules.AnswerNotPositive)
	c.RoundComplete = add("Round is complete", feed.RoundFault(now), rules.AnswerCarriedOver, rules.RoundIncomplete, rules.RoundInFuture)
	c.PriceFresh = add("Price is fresh", priceFault, rules.Stale)
}
