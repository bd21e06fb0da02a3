package wallet

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"throne/wasm/chain"
	"throne/wasm/text"
)

// EIP-1193 codes, and the conventions that grew beside them.
const (
	codeRefused              = 4001
	codeRefusedWalletConnect = 5000
	codeUnauthorized         = 4100
	codeUnsupported          = 4200
	codeDisconnected         = 4900
	codeChainDisconnected    = 4901
	codeRequestOpen          = -32002
)

const (
	maxErrorDepth    = 4
	maxMessageLength = 200
)

var (
	errRequestOpen  = errors.New("your wallet already has a request open: open the wallet and answer it first")
	errUnauthorized = errors.New("your wallet has not authorised this account: unlock it or connect again")
	errOffline      = errors.New("your wallet cannot reach the network: check its connection and try again")
	errNoAccount    = errors.New("your wallet shared no account: unlock it and connect again")
	errSilent       = errors.New("your wallet does not answer: open it, unlock it and try again")
	errNotConnected = errors.New("you declined the connection in your wallet, so nothing was shared")
)

// Error is what a wallet rejected a request with.
type Error struct {
	Code    int
	Message string
	// Raw is the whole rejection as JSON. Wallets nest the real cause, and revert data, inside it.
	Raw json.RawMessage

	inner *Error
}

// ParseError reads a rejection of any shape: an object, nested wrappers, a bare string or nothing.
func ParseError(raw json.RawMessage) *Error { return parseError(raw, 0) }

func parseError(raw json.RawMessage, depth int) *Error {
	e := &Error{Raw: raw}
	var fields map[string]json.RawMessage
	if json.Unmarshal(raw, &fields) != nil {
		_ = json.Unmarshal(raw, &e.Message) // anything but a string leaves it empty
		return e
	}
	e.Code, _ = strconv.Atoi(strings.Trim(string(fields["code"]), `"`))
	_ = json.Unmarshal(fields["message"], &e.Message)
	if depth == maxErrorDepth {
		return e
	}
	for _, key := range [...]string{"originalError", "error", "cause", "data"} {
		if nested := fields[key]; len(nested) > 0 && nested[0] == '{' {
			e.inner = parseError(nested, depth+1)
			break
		}
	}
	return e
}

// Error gives the innermost message, since wrappers say only "Internal JSON-RPC error".
func (e *Error) Error() string {
	message := ""
	for ; e != nil; e = e.inner {
		if e.Message != "" {
			message = e.Message
		}
	}
	if message == "" {
		return "your wallet failed without giving a reason"
	}
	return "your wallet said “" + text.Safe(message, maxMessageLength) + "”"
}

// rpcError is the same rejection as package chain reads it, which searches all of Raw for revert data.
func (e *Error) rpcError() *chain.RPCError {
	return &chain.RPCError{Code: e.Code, Message: e.Message, Data: e.Raw}
}

// has reports whether err is a wallet's error with one of the codes, at any depth.
func has(err error, codes ...int) bool {
	var e *Error
	errors.As(err, &e)
	for ; e != nil; e = e.inner {
		for _, code := range codes {
			if e.Code == code {
				return true
			}
		}
	}
	return false
}

// says reports whether err is a wallet's error with one of the lower-case phrases, at any depth.
func says(err error, phrases ...string) bool {
	return anyMessage(err, func(message string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
	})
}

// anyMessage tests the messages of a wallet's error, in lower case.
func anyMessage(err error, matches func(string) bool) bool {
	var e *Error
	errors.As(err, &e)
	for ; e != nil; e = e.inner {
		if matches(strings.ToLower(e.Message)) {
			return true
		}
	}
	return false
}

// isRefusal reports that the user said no. Not every wallet has a code for that, and some use it for a locked device too.
func isRefusal(err error) bool {
	return remedyFor(err) == nil && (has(err, codeRefused, codeRefusedWalletConnect) || says(err,
		"user rejected", "user denied", "user cancel", "user refused", "request rejected", "declined",
		"rejected by user", "rejected by the user", "denied by the user", "cancelled by user", "canceled by user"))
}

// isRequestOpen tells the wallet's -32002 from a node's, which it may relay and which is a time-out.
func isRequestOpen(err error) bool {
	return has(err, codeRequestOpen) && !anyMessage(err, chain.SaysTimedOut)
}

// advise replaces the errors that have a known remedy with that remedy.
func advise(err error) error {
	switch {
	case isRequestOpen(err):
		return errRequestOpen
	case has(err, codeUnauthorized):
		return errUnauthorized
	case has(err, codeDisconnected, codeChainDisconnected):
		return errOffline
	}
	return cmp.Or(remedyFor(err), err)
}
