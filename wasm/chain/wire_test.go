package chain

import (
	"runtime"
	"strings"
	"testing"
)

func TestAReplyOfEmptyItemsCostsInProportion(t *testing.T) {
	const size = 2 << 20
	items := strings.Repeat("{},", size/3) + "{}"
	for name, body := range map[string]string{
		"answers":    "[" + items + "]",
		"logs":       `{"id":1,"result":[` + items + `]}`,
		"error data": `{"id":1,"error":{"code":1,"message":"no","data":[` + items + `]}}`,
		"message":    `{"id":1,"error":{"code":1,"message":"{\"data\":[` + items + `]}"}}`,
	} {
		var before, after runtime.MemStats
		call := newCall(new([]Log), "eth_getLogs")
		runtime.ReadMemStats(&before)
		err := decodeReply([]byte(body), []*rpcCall{call})
		runtime.ReadMemStats(&after)
		if cost := after.TotalAlloc - before.TotalAlloc; err == nil && call.err == nil || cost > 16*size {
			t.Errorf("%s: %v and %v, after allocating %d bytes", name, err, call.err, cost)
		}
	}
}
