package chain

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common/hexutil"
)

// RPCError is the error object of JSON-RPC and EIP-1193.
type RPCError struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func (e *RPCError) Error() string { return e.Message }

// Revert returns the revert that the error carries, however deep a wallet or proxy has nested it,
// or nil if it is about something else.
func (e *RPCError) Revert() *Revert {
	revert, _ := errors.AsType[*Revert](e.classify(""))
	return revert
}

// tooManyLogs are the words of a node that minds the work of a log query, and not its number of blocks.
const tooManyLogs = "exceeds limit of|response size|more than 10000|query timed out|query timeout|deadline exceeded"

// Providers reuse codes (-32005 is both "too many logs" and "too fast"), so their words decide.
// The first match wins.
var phrases = []struct {
	kind     Kind
	logsOnly bool
	any      string // separated by |
}{
	{Reverted, false, "revert|invalid opcode|invalidfeopcode"},
	{Unfunded, false, "insufficient funds|outoffunds"},
	{tooManyCalls, false, "batch too large|calls in 1 batch|batch size|batch limit|batch request"},
	{Throttled, false, "rate limit|too many requests|request rate|request limit|request count|per second"},
	{Lagging, false, "header not found|unknown block|block not found|unsupported block number|invalid block range params|blockoutofrange|beyond current head"},
	{Unsupported, true, "archive|historical|pruned"},
	{Pruned, false, "historical|missing trie node|state not available|metadata is not found|archive requests"},
	{TooWide, true, "range|requested blocks|at most|" + tooManyLogs},
	{TooLarge, false, "response too large"},
	{TimedOut, false, "timed out|timeout|deadline exceeded"},
}

var codes = map[int]Kind{
	3: Reverted, -32015: Reverted, 429: Throttled, -32005: Throttled, -32007: Throttled, -32002: TimedOut, -32603: Unavailable,
	-32601: Unsupported, 4100: Unsupported, 4200: Unsupported, 4900: Unreachable, 4901: Unreachable,
}

func (e *RPCError) classify(method string) error {
	found := layers{messages: []string{e.Message}, code: e.Code}
	found.search(e.Message, 0)
	found.searchJSON(e.Data, 0)
	detail := strings.Join(found.messages, ": ")

	kind := kindOfText(strings.ToLower(detail), method == methodLogs)
	if kind == 0 || found.code == 3 && len(found.data) > 0 {
		kind = codes[found.code]
	}
	// Some wallets pass revert data on with nothing but their wrapper's code.
	if len(found.data) >= 4 && (kind == Reverted || found.code == -32603) {
		return Explain(found.data)
	}
	switch kind {
	case Reverted:
		if _, reason, ok := strings.Cut(detail, "execution reverted: "); ok {
			return &Revert{Reason: refusal(reason)}
		}
		return Explain(nil)
	case 0:
		kind = Refused
	}
	return failure(kind, detail)
}

func kindOfText(lower string, logs bool) Kind {
	for _, p := range phrases {
		if (logs || !p.logsOnly) && containsAny(lower, p.any) {
			return p.kind
		}
	}
	return 0
}

func containsAny(s, phrases string) bool {
	return slices.ContainsFunc(strings.Split(phrases, "|"), func(phrase string) bool { return strings.Contains(s, phrase) })
}

// layers is what the levels of a nested error say together.
type layers struct {
	messages []string
	code     int // the innermost
	data     []byte
}

const (
	maxNesting = 8
	// maxErrorJSON is more than any revert needs. Decoded, JSON can take fifty times its size.
	maxErrorJSON = 256 << 10
)

func (l *layers) searchJSON(raw []byte, depth int) {
	var v any
	if len(raw) <= maxErrorJSON && json.Unmarshal(raw, &v) == nil {
		l.search(v, depth+1)
	}
}

func (l *layers) search(v any, depth int) {
	if depth > maxNesting {
		return
	}
	switch v := v.(type) {
	case map[string]any:
		if code, ok := v["code"].(float64); ok {
			l.code = int(code)
		}
		if message, ok := v["message"].(string); ok {
			l.messages = append(l.messages, message)
		}
		for _, key := range [...]string{"message", "body", "data", "originalError", "error", "cause"} {
			l.search(v[key], depth+1)
		}
	case string:
		if start, end := strings.IndexByte(v, '{'), strings.LastIndexByte(v, '}'); start >= 0 && end > start {
			l.searchJSON([]byte(v[start:end+1]), depth)
			return
		}
		v = strings.TrimPrefix(strings.TrimPrefix(v, "Reverted "), "execution reverted: ")
		if data, err := hexutil.Decode(v); err == nil {
			l.data = data
		}
	}
}
