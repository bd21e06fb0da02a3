package chain

import "strings"

// SaysTimedOut reports whether a message is a node's way of saying that it ran out of time.
func SaysTimedOut(message string) bool {
	return kindOfText(strings.ToLower(message), false) == TimedOut
}
