//go:build !js

package chain

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"

	"throne/internal/testkit"
)

// cannedReply answers any request with itself, and opens no connection.
type cannedReply []byte

func (body cannedReply) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

// FuzzBatchReply checks that a result that both we and go-ethereum's client find for a call is the same result,
// and that no call that go-ethereum sees refused has a result here.
func FuzzBatchReply(f *testing.F) {
	f.Add([]byte(`[{"jsonrpc":"2.0","id":2,"result":"0x7"},{"jsonrpc":"2.0","id":1,"result":"0x1237"}]`))
	f.Add([]byte(`[{"jsonrpc":"2.0","id":1,"result":null},{"jsonrpc":"2.0","id":2,"result":"0x0","error":{"code":3,"message":"no"}}]`))
	f.Fuzz(func(t *testing.T, body []byte) {
		var ours, theirs [2]hexutil.Uint64
		calls := []*rpcCall{newCall(&ours[0], "eth_chainId"), newCall(&ours[1], "eth_blockNumber")}
		if decodeReply(body, calls) != nil {
			return
		}
		client := testkit.Must(rpc.DialOptions(t.Context(), "http://127.0.0.1", rpc.WithHTTPClient(&http.Client{Transport: cannedReply(body)})))(t)
		defer client.Close()
		batch := []rpc.BatchElem{{Method: calls[0].method, Result: &theirs[0]}, {Method: calls[1].method, Result: &theirs[1]}}
		if client.BatchCall(batch) != nil {
			return
		}
		for i, call := range calls {
			_, refused := errors.AsType[rpc.Error](batch[i].Error)
			if call.err == nil && (refused || batch[i].Error == nil && ours[i] != theirs[i]) {
				t.Fatalf("%s: call %d gave %d, and go-ethereum %d, %v", body, i+1, ours[i], theirs[i], batch[i].Error)
			}
		}
	})
}

// FuzzLog checks that a log that is accepted survives being stored, and is the log that go-ethereum reads.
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
		var theirs types.Log
		if json.Unmarshal([]byte(sent), &theirs) != nil {
			return // it wants fields that we do not use
		}
		want := Log{Block: theirs.BlockNumber, Index: uint64(theirs.Index), TxHash: theirs.TxHash}
		want.Address, want.Topics, want.Data = theirs.Address, theirs.Topics, theirs.Data
		if theirs.Removed || !reflect.DeepEqual(log, want) {
			t.Fatalf("%s gave %+v, and go-ethereum %+v", sent, log, theirs)
		}
	})
}
