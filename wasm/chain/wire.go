package chain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common/hexutil"
)

// rpcCall is one JSON-RPC call and, after an exchange, its outcome.
type rpcCall struct {
	method string
	params string // a JSON array
	into   any    // receives the result
	// nullable lets a null result leave into untouched. Otherwise null is a fault, never a zero.
	nullable bool
	err      error
}

func newCall(into any, method string, params ...string) *rpcCall {
	return &rpcCall{method: method, params: "[" + strings.Join(params, ",") + "]", into: into}
}

func (c *rpcCall) orNull() *rpcCall {
	c.nullable = true
	return c
}

const (
	latest     = `"latest"`
	methodLogs = "eth_getLogs"
)

func quantity(n uint64) string { return `"` + hexutil.EncodeUint64(n) + `"` }
func hexData(b []byte) string  { return `"` + hexutil.Encode(b) + `"` }

func (c *rpcCall) settle(result json.RawMessage, rpcErr *RPCError) {
	switch {
	case rpcErr != nil:
		c.err = rpcErr.classify(c.method)
	case string(result) == "null" && c.nullable:
		c.err = nil
	case string(result) == "null" || json.Unmarshal(result, c.into) != nil:
		c.err = failure(Malformed, "bad result of "+c.method)
	default:
		c.err = nil
	}
}

func firstError(calls []*rpcCall) error {
	for _, call := range calls {
		if call.err != nil {
			return call.err
		}
	}
	return nil
}

// exchange sends calls to one endpoint in as few requests as it takes. It fails if a request does;
// otherwise each call has its own outcome.
func (c *Client) exchange(ctx context.Context, e *endpoint, calls []*rpcCall) error {
	for len(calls) > 0 {
		part := calls[:min(len(calls), e.batchSize())]
		err := c.request(ctx, e, part)
		if len(part) > 1 && (KindOf(err) == tooManyCalls || err == nil && KindOf(firstError(part)) == tooManyCalls) {
			e.halveBatch()
			continue
		}
		if err != nil {
			return err
		}
		calls = calls[len(part):]
	}
	return nil
}

func (c *Client) request(ctx context.Context, e *endpoint, calls []*rpcCall) error {
	logQueries := 0
	for _, call := range calls {
		if call.method == methodLogs {
			logQueries++
		}
	}
	if wait := e.allowance.reserve(c.config.Timer.Now(), len(calls), logQueries); wait > 0 {
		if err := c.config.Timer.Sleep(ctx, wait); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	if e.provider != nil {
		return askWallet(ctx, e.provider, calls[0])
	}
	status, body, err := c.config.Transport.Post(ctx, e.url, encodeRequest(calls))
	if err := checkDelivery(ctx, body, err); err != nil {
		return err
	}
	if err = decodeReply(body, calls); err == nil && status != 200 {
		if err = firstError(calls); KindOf(err) != Refused {
			return nil
		}
	}
	if failed, ok := errors.AsType[*Error](err); ok && (failed.Kind == Refused || failed.Kind == Malformed) {
		failed.refine(status)
	}
	return err
}

// refine lets the HTTP status explain a request that failed as a whole for no known reason.
func (e *Error) refine(status int) {
	if e.Kind == Malformed && status == 200 {
		return
	}
	if e.Kind == Malformed {
		e.Detail = "HTTP " + strconv.Itoa(status)
	}
	switch status {
	case 403, 429:
		e.Kind = Throttled
	case 408, 504, 524:
		e.Kind = TimedOut
	default:
		e.Kind = Unavailable
	}
}

func askWallet(ctx context.Context, provider Provider, call *rpcCall) error {
	result, err := provider.Request(ctx, call.method, json.RawMessage(call.params))
	rpcErr, answered := errors.AsType[*RPCError](err)
	if !answered {
		if err := checkDelivery(ctx, result, err); err != nil {
			return err
		}
	}
	call.settle(result, rpcErr)
	return nil
}

// checkDelivery leaves the transport's own words out, because they repeat the URL and its key.
func checkDelivery(ctx context.Context, body []byte, err error) error {
	switch {
	case err != nil && ctx.Err() != nil:
		return failure(TimedOut, "")
	case err != nil:
		return failure(Unreachable, "")
	case len(body) > MaxReply:
		return failure(TooLarge, "over "+strconv.Itoa(MaxReply>>20)+" MiB")
	}
	return nil
}

func encodeRequest(calls []*rpcCall) []byte {
	parts := make([]string, len(calls))
	for i, call := range calls {
		parts[i] = `{"jsonrpc":"2.0","id":` + strconv.Itoa(i+1) + `,"method":"` + call.method + `","params":` + call.params + `}`
	}
	if len(parts) == 1 {
		return []byte(parts[0])
	}
	return []byte("[" + strings.Join(parts, ",") + "]")
}

type rpcReply struct {
	ID     json.RawMessage `json:"id"`
	Result json.RawMessage `json:"result"`
	Error  *RPCError       `json:"error"`
	// Some providers send a bare error object.
	RPCError
}

// decodeReply matches replies to calls by id.
func decodeReply(body []byte, calls []*rpcCall) error {
	if body = bytes.TrimSpace(body); bytes.HasPrefix(body, []byte("{")) {
		body = append(append([]byte("["), body...), ']')
	}
	// An array keeps what fits and skips the rest, whereas a slice would grow with millions of {}.
	var room [MaxCalls + 1]*rpcReply
	if json.Unmarshal(body, &room) != nil {
		return failure(Malformed, "not JSON-RPC")
	}
	replies := slices.DeleteFunc(room[:], func(reply *rpcReply) bool { return reply == nil })
	answered := make([]bool, len(calls))
	for _, reply := range replies {
		if reply.Error == nil && reply.Message != "" {
			reply.Error = &reply.RPCError
		}
		id, _ := strconv.Atoi(strings.Trim(string(reply.ID), `"`))
		known := id >= 1 && id <= len(calls)
		if reply.Error != nil && (!known || len(replies) == 1 && len(calls) > 1) {
			return reply.Error.classify(mainMethod(calls)) // one error in place of every answer
		}
		if !known || answered[id-1] {
			return failure(Malformed, "an answer to nothing that was asked")
		}
		answered[id-1] = true
		calls[id-1].settle(reply.Result, reply.Error)
	}
	if len(replies) < len(calls) {
		return failure(Malformed, "answers are missing")
	}
	return nil
}

// mainMethod is the method that a request exists for: checks go before it.
func mainMethod(calls []*rpcCall) string { return calls[len(calls)-1].method }
