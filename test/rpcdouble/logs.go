package rpcdouble

import (
	"encoding/json"
	"fmt"
	"slices"
)

type logFilter struct {
	FromBlock, ToBlock json.RawMessage
	Address            any
	Topics             []any
}

// spanLimit returns the widest range for this kind of filter, and the advice that the RPC adds.
func (f logFilter) spanLimit(limits Limits) (uint64, string) {
	isList := func(v any) bool {
		list, _ := v.([]any)
		return len(list) > 1
	}
	switch {
	case f.Address == nil:
		return limits.LogSpanAny, ", or add an address filter"
	case isList(f.Address) || slices.ContainsFunc(f.Topics, isList):
		return limits.LogSpanLists, ", or send one value per position"
	}
	return limits.LogSpan, ""
}

func (n *node) logs(param json.RawMessage) reply {
	var filter logFilter
	if err := json.Unmarshal(param, &filter); err != nil {
		return failed(nil, -32602, "invalid argument 0: "+err.Error())
	}
	from, to := n.block(filter.FromBlock), n.block(filter.ToBlock)
	limit, advice := filter.spanLimit(n.limits)
	switch span := to - from + 1; {
	case from > to || to > n.head:
		return failed(nil, -32000, "invalid block range params")
	case span > limit:
		return failed(nil, -32602, fmt.Sprintf(
			"query spans %d blocks (%d to %d), but only %d are allowed for this request; narrow the block range%s", span, from, to, limit, advice))
	case n.fault == LogTimeout:
		return failed(nil, -32000, "log query timed out")
	case n.limits.SlowLogSpan > 0 && span > n.limits.SlowLogSpan:
		return failed(nil, -32002, "request timed out")
	case n.fault == EmptyLogs:
		return reply{Result: marshal([]any{})}
	}

	r := n.forward("eth_getLogs", param)
	var logs []map[string]any
	if json.Unmarshal(r.Result, &logs) != nil {
		return r
	}
	if len(logs) > n.limits.LogResults {
		return failed(nil, -32000, fmt.Sprintf("logs matched by query exceeds limit of %d", n.limits.LogResults))
	}
	for _, log := range logs {
		log["blockTimestamp"] = "0x0"
	}
	return reply{Result: marshal(logs)}
}
