package chain

import (
	"strings"
	"testing"
)

// BenchmarkDecode4000Logs is the time for which the largest page of a market holds up a browser. Run it as WebAssembly.
func BenchmarkDecode4000Logs(b *testing.B) {
	word := strings.Repeat("0a", 32)
	log := `{"address":"0x` + word[:40] + `","topics":["0x` + word + `","0x` + word + `","0x` + word + `"],"data":"0x` + strings.Repeat(word, 5) +
		`","blockNumber":"0x8f0d180","transactionHash":"0x` + word + `","transactionIndex":"0x1","blockHash":"0x` + word +
		`","blockTimestamp":"0x0","logIndex":"0x2","removed":false}`
	body := []byte(`[{"jsonrpc":"2.0","id":1,"result":[` + strings.Repeat(log+",", 3999) + log + `]}]`)
	b.SetBytes(int64(len(body)))
	b.ReportAllocs()
	for b.Loop() {
		var logs []Log
		call := newCall(&logs, methodLogs)
		if err := decodeReply(body, []*rpcCall{call}); err != nil || len(logs) != 4000 {
			b.Fatal(err, call.err)
		}
	}
}
