package parts

import (
	"throne/wasm/amount"
	"throne/wasm/throne/settle"
)

// HolderNews tells the holder what a challenge that is not yet finalized means for them.
func HolderNews(result *settle.Result, staking bool) string {
	switch lost := result.Winner == settle.Challenger; {
	case staking && lost:
		return "You are behind. Defend with " + amount.SpokenETH(result.ToHold) + " or more to keep your throne, if nobody answers."
	case staking:
		return "You would keep your throne as things stand. That can change until the last second."
	case lost:
		return "You have lost this challenge. You earn until it is finalized, and keep what you earned."
	}
	return "You have kept your throne."
}
