// Package safefile writes calls as a file for Safe's Transaction Builder, which proposes them as one Safe transaction.
package safefile

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/abi"
	"throne/wasm/chain"
)

const (
	fileJSON = `{
  "version": "1.0",
  "chainId": "%d",
  "createdAt": %d,
  "meta": {"name": %s, %s"checksum": "%s"},
  "transactions": [
    %s
  ]
}
`
	callJSON = `{"to": "%s", "value": "%s", "data": "0x%x"}`

	// In the text that Safe hashes, an object is its sorted keys as a JSON array, then each value and a comma.
	// The name is null there, so that a file can be renamed.
	fileHashed = `{["chainId","createdAt","meta","transactions","version"]"%d",%d,{%snull,},[%s],"1.0",}`
	callHashed = `{["data","to","value"]"0x%[3]x","%[1]s","%[2]s",}`
)

// A Batch is calls for a Safe to make, in order.
type Batch struct {
	// Name is what the Transaction Builder lists the file under.
	Name    string
	ChainID uint64
	Safe    common.Address // zero if it is not known
	Created time.Time
	// Calls are all made by the Safe, whatever their From.
	Calls []chain.Message
}

// Encode returns the file, with the checksum without which the Transaction Builder warns that it was edited.
func (b *Batch) Encode() []byte {
	var calls, hashedCalls []string
	for i := range b.Calls {
		call := &b.Calls[i]
		fields := []any{call.To.Hex(), call.Value.Dec(), call.Data}
		calls, hashedCalls = append(calls, fmt.Sprintf(callJSON, fields...)), append(hashedCalls, fmt.Sprintf(callHashed, fields...))
	}
	meta, hashedMeta := "", `["name"]`
	if b.Safe != (common.Address{}) {
		safe := `"` + b.Safe.Hex() + `",`
		meta, hashedMeta = `"createdFromSafeAddress": `+safe+" ", `["createdFromSafeAddress","name"]`+safe
	}
	created := b.Created.UnixMilli()
	checksum := abi.Keccak(fmt.Appendf(nil, fileHashed, b.ChainID, created, hashedMeta, strings.Join(hashedCalls, ",")))
	name, _ := json.Marshal(b.Name) // a string always encodes
	return fmt.Appendf(nil, fileJSON, b.ChainID, created, name, meta, checksum.Hex(), strings.Join(calls, ",\n    "))
}
