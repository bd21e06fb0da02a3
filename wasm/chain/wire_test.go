package chain

import (
	"encoding/json"
	"reflect"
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

// FuzzLog checks that a log that is accepted survives being stored.
func FuzzLog(f *testing.F) {
	hash := `"0x` + strings.Repeat("ab", 32) + `"`
	f.Add(`{"address":"0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed","topics":[` + hash + `],"data":"0x01","blockNumber":"0x7","logIndex":"0x0","transactionHash":` + hash + `}`)
	f.Fuzz(func(t *testing.T, sent string) {
		var log, again Log
		if json.Unmarshal([]byte(sent), &log) != nil {
			return
		}
		stored, err := json.Marshal(log)
		if err != nil || json.Unmarshal(stored, &again) != nil || !reflect.DeepEqual(again, log) {
			t.Fatalf("%s was stored as %s, %v", sent, stored, err)
		}
	})
}
