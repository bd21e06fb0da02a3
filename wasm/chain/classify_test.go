package chain

import "testing"

// The texts are those that providers have been reported to send.
func TestLogErrorsAreToldApart(t *testing.T) {
	for _, c := range []struct {
		code    int
		message string
		kind    Kind
		limit   uint64
	}{
		{-32602, "query spans 78321485 blocks (0 to 78321484), but only 10000000 are allowed for this request; narrow the block range", TooWide, 10_000_000},
		{-32000, "logs matched by query exceeds limit of 10000", TooWide, 0},
		{-32000, "log query timed out", TooWide, 0},
		{-32000, "context deadline exceeded", TooWide, 0},
		{-32600, "Under the Free tier plan, you can make eth_getLogs requests with up to a 10 block range.", TooWide, 10},
		{-32602, "Log response size exceeded. You can make eth_getLogs requests with up to a 2K block range", TooWide, 2000},
		{-32005, "query returned more than 10000 results", TooWide, 0},
		{-32005, "query timeout exceeded", TooWide, 0},
		{-32602, "eth_getLogs is limited to a 10,000 range", TooWide, 10_000},
		{35, "ranges over 10000 blocks are not supported on free plan", TooWide, 10_000},
		{22, "eth_getLogs range over 100000 blocks is not supported on robinhood, request a narrower fromBlock/toBlock range", TooWide, 100_000},
		{-32602, "invalid argument 0: block range exceeds maximum 50000", TooWide, 50_000},
		{-32602, "eth_getLogs block range too large (max 10001 blocks)", TooWide, 10_001},
		{0, "exceed maximum block range: 50000", TooWide, 50_000},
		{-32602, "block range is too wide", TooWide, 0},
		{0, "Block range limit exceeded.", TooWide, 0},
		{0, "Max range: 800", TooWide, 800},
		{0, "Maximum allowed number of requested blocks is 1000", TooWide, 1000},
		{0, "please limit the query to at most 1000 blocks", TooWide, 1000},

		{429, "Rate Limit Hit, limit will reset in 60 seconds", Throttled, 0},
		{429, "Too Many Requests", Throttled, 0},
		{-32005, "daily request count exceeded, request rate limited", Throttled, 0},
		{-32005, "project ID request rate exceeded", Throttled, 0},
		{-32007, "50/second request limit reached - reduce calls per second", Throttled, 0},
		{-32002, "request timed out", TimedOut, 0},
		{-32000, "invalid block range params", Lagging, 0},
		{-32000, "Archive requests require a personal token", Unsupported, 0},
		{-32600, "maximum 10 calls in 1 batch", tooManyCalls, 0},
		{-32003, "response too large", TooLarge, 0},
	} {
		err := (&RPCError{Code: c.code, Message: c.message}).classify("eth_getLogs")
		if KindOf(err) != c.kind || statedLimit(c.message) != c.limit {
			t.Errorf("%q: %v, with a limit of %d", c.message, err, statedLimit(c.message))
		}
	}
}

func TestCallErrorsAreToldApart(t *testing.T) {
	for message, want := range map[string]Kind{
		"historical state 0xabc is not available":       Pruned,
		"missing trie node abc (path )":                 Pruned,
		"metadata is not found, 123":                    Pruned,
		"header not found":                              Lagging,
		"Unknown block":                                 Lagging,
		"unsupported block number 5":                    Lagging,
		"context deadline exceeded":                     TimedOut,
		"insufficient funds for gas * price + value":    Unfunded,
		"execution reverted: rate limit, out of range":  Reverted,
		"execution reverted: insufficient funds to pay": Reverted,
		"max fee per gas less than block base fee":      Refused,
	} {
		if err := (&RPCError{Code: -32000, Message: message}).classify("eth_call"); KindOf(err) != want {
			t.Errorf("%q: %v", message, err)
		}
	}
}
