// Package safefile writes calls as a file for Safe's Transaction Builder, which proposes them as one Safe transaction.
package safefile

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/wasm/abi"
	"throne/wasm/chain"
)

const version = "1.0"

// A Batch is calls for a Safe to make, in order.
type Batch struct {
	// Name is what the Transaction Builder lists the file under.
	Name    string
	ChainID uint64
	Safe    common.Address
	Created time.Time
	// Calls are all made by the Safe, whatever their From.
	Calls []chain.Message
}

// Encode returns the file, with the checksum without which the Transaction Builder warns that it was edited.
func (b *Batch) Encode() []byte {
	transactions := make([]any, len(b.Calls))
	for i := range b.Calls {
		call := &b.Calls[i]
		transactions[i] = map[string]any{"to": call.To.Hex(), "value": call.Value.Dec(), "data": hexutil.Encode(call.Data)}
	}
	meta := map[string]any{"name": nil, "createdFromSafeAddress": b.Safe.Hex()}
	file := map[string]any{
		"version": version, "chainId": strconv.FormatUint(b.ChainID, 10), "createdAt": b.Created.UnixMilli(),
		"meta": meta, "transactions": transactions,
	}
	meta["checksum"] = abi.Keccak([]byte(canonical(file))) // it leaves out the name, so that a file can be renamed
	meta["name"] = b.Name
	encoded, _ := json.MarshalIndent(file, "", "  ") // strings and numbers always encode
	return append(encoded, '\n')
}

// canonical is the text that Safe hashes. An object is its sorted keys as a JSON array, then each value and a comma.
func canonical(value any) string {
	switch value := value.(type) {
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = canonical(item)
		}
		return "[" + strings.Join(items, ",") + "]"
	case map[string]any:
		keys := sortedKeys(value)
		text := "{" + canonical(keys)
		for _, key := range keys {
			text += canonical(value[key]) + ","
		}
		return text + "}"
	}
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func sortedKeys(object map[string]any) []string {
	keys := make([]string, 0, len(object))
	for key := range object {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}
