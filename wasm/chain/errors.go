package chain

import (
	"errors"

	"throne/internal/weburl"
	"throne/wasm/text"
)

// Kind is what went wrong with a request, in terms of what can be done about it.
type Kind uint8

// The kinds of failure. Those up to WrongChain are retried, and passed to the next endpoint.
const (
	Unreachable Kind = iota + 1 // no reply; in a browser, throttling looks like this too
	Throttled
	TimedOut
	Unavailable // an error page, or the node's own fault
	Malformed
	Lagging
	WrongChain
	Unsupported
	Pruned
	TooWide // a log query must be split
	TooLarge
	Reverted
	Unfunded
	Refused
	tooManyCalls
)

var kindText = [...]struct{ cause, next string }{
	Unreachable:  {"cannot be reached", "you may be offline, or it may be limiting requests"},
	Throttled:    {"is limiting requests", "wait a minute or use another RPC"},
	TimedOut:     {"took too long to answer", "try again or use another RPC"},
	Unavailable:  {"is failing", "try again or use another RPC"},
	Malformed:    {"sent a reply that makes no sense", "try again or use another RPC"},
	Lagging:      {"is behind the chain", "try again in a moment"},
	WrongChain:   {"serves another chain", "use an RPC for this one"},
	Unsupported:  {"does not serve this request", "use another RPC"},
	Pruned:       {"no longer keeps that block", "read a newer one or use an archive node"},
	TooWide:      {"refuses a log query this wide", "use another RPC"},
	TooLarge:     {"sent a reply that is too large", "ask for less or use another RPC"},
	Unfunded:     {"says that the account cannot pay the amount and the gas", "add ETH or send less"},
	Refused:      {"refused the request", ""},
	tooManyCalls: {"refuses batched calls", "use another RPC"},
}

// Transient reports whether the same request may succeed later.
func (k Kind) Transient() bool { return k >= Unreachable && k <= WrongChain }

// Unanswered reports a failure that says nothing about the request, unlike a refusal by the node or a contract.
func Unanswered(err error) bool {
	kind := KindOf(err)
	return err != nil && (kind == 0 || kind.Transient())
}

// lasting reports whether asking the same endpoint again is futile, though another may answer.
func (k Kind) lasting() bool {
	return k == Unsupported || k == Pruned || k == TooLarge || k == Refused || k == tooManyCalls
}

// Error is a failed request.
type Error struct {
	Kind     Kind
	Endpoint string // the host alone, because the rest of a URL may hold a key; empty for the wallet
	Detail   string // the node's words or ours; untrusted
}

func (e *Error) Error() string {
	s := "the wallet's RPC "
	if e.Endpoint != "" {
		s = "the RPC at " + e.Endpoint + " "
	}
	s += kindText[e.Kind].cause
	if e.Detail != "" {
		s += " (" + text.Safe(e.Detail, 160) + ")"
	}
	if next := kindText[e.Kind].next; next != "" {
		s += ": " + next
	}
	return s
}

// KindOf returns the kind of a request's failure, or zero for any other error.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	if _, ok := errors.AsType[*Revert](err); ok {
		return Reverted
	}
	return 0
}

func failure(kind Kind, detail string) error { return &Error{Kind: kind, Detail: detail} }

// Host returns the part of an RPC URL that is safe to show: no user, password, path or query.
func Host(url string) string { return weburl.Split(url).Host }
