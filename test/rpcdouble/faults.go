package rpcdouble

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"slices"
)

// Fault is one way for a request to go wrong.
type Fault string

// The faults.
const (
	None       Fault = ""
	Throttle   Fault = "throttle"    // 429 with a CORS header that browsers reject
	Challenge  Fault = "challenge"   // an HTML 403
	BadGateway Fault = "bad gateway" // an HTML 502
	Drop       Fault = "drop"        // the connection closes
	Hang       Fault = "hang"        // no reply until the caller gives up
	Timeout    Fault = "timeout"     // the node's own time-out error
	Truncate   Fault = "truncate"    // half of the body
	Partial    Fault = "partial"     // the last answer is missing
	Reorder    Fault = "reorder"     // the answers in reverse, which is legal
	Null       Fault = "null"        // every result is null
	Clip       Fault = "clip"        // eth_call results lose their second half
	Oversize   Fault = "oversize"    // a valid reply of 9 MiB
	Lag        Fault = "lag"         // a node that is LagBlocks behind
	WrongChain Fault = "wrong chain" // a node of chain OtherChainID
	LogTimeout Fault = "log timeout" // log queries time out
	EmptyLogs  Fault = "empty logs"  // log queries find nothing
)

// QuickFaults are the faults that cost a test no time.
var QuickFaults = []Fault{Throttle, Challenge, BadGateway, Drop, Timeout, Truncate, Partial, Reorder, Null, Clip, Lag, WrongChain}

const (
	// LagBlocks is how far behind a lagging node is.
	LagBlocks = 3
	// OtherChainID is Robinhood Chain's testnet.
	OtherChainID = 46630
)

type reply struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   json.RawMessage `json:"error,omitempty"`
}

func failed(id json.RawMessage, code int, message string) reply {
	return reply{Version: "2.0", ID: id, Error: marshal(map[string]any{"code": code, "message": message})}
}

func marshal(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // only this package's own plain values come here
	}
	return data
}

func writeJSON(w io.Writer, v any) { _, _ = w.Write(marshal(v)) }

// refuse plays the faults that happen before a request reaches a node.
func (p *Proxy) refuse(w http.ResponseWriter, r *http.Request, fault Fault) bool {
	page := func(status int, title string) {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, "<!DOCTYPE html><html><head><title>"+title+"</title></head><body></body></html>")
	}
	switch fault {
	case Throttle:
		w.Header().Set("Access-Control-Allow-Origin", "*,*")
		w.WriteHeader(http.StatusTooManyRequests)
		writeJSON(w, failed(nil, 429, "Rate Limit Hit, limit will reset in 60 seconds"))
	case Challenge:
		page(http.StatusForbidden, "Just a moment...")
	case BadGateway:
		page(http.StatusBadGateway, "Bad gateway")
	case Timeout:
		writeJSON(w, failed(nil, -32002, "request timed out"))
	case Hang:
		select {
		case <-r.Context().Done():
		case <-p.closing:
		}
	case Drop:
		panic(http.ErrAbortHandler)
	default:
		return false
	}
	return true
}

// deliver plays the faults that happen to a node's answers on their way back.
func deliver(w io.Writer, replies []reply, batched bool, fault Fault) {
	switch fault {
	case Partial:
		replies, batched = replies[:len(replies)-1], true
	case Reorder:
		slices.Reverse(replies)
	case Null:
		for i := range replies {
			replies[i].Result, replies[i].Error = marshal(nil), nil
		}
	}
	body := marshal(replies)
	if !batched {
		body = marshal(replies[0])
	}
	switch fault {
	case Truncate:
		body = body[:len(body)/2]
	case Oversize:
		body = append(body, bytes.Repeat([]byte(" "), 9<<20)...)
	}
	_, _ = w.Write(body)
}
