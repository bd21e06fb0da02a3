package safefile

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"throne/internal/testkit"
	"throne/wasm/chain"
)

// canonical is Safe's rule for the text that it hashes, for any JSON value.
func canonical(value any) string {
	switch value := value.(type) {
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = canonical(item)
		}
		return "[" + strings.Join(items, ",") + "]"
	case map[string]any:
		keys := slices.Sorted(maps.Keys(value))
		text := "{" + canonical(keys)
		for _, key := range keys {
			text += canonical(value[key]) + ","
		}
		return text + "}"
	}
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func TestTheChecksumIsWhatSafeComputesFromTheFile(t *testing.T) {
	if got := canonical(map[string]any{"b": []any{1, 2}, "a": "x"}); got != `{["a","b"]"x",[1,2],}` {
		t.Fatal(got)
	}
	for _, safe := range []common.Address{{}, {0xab}} {
		batch := Batch{Name: "Sell", ChainID: 4663, Safe: safe, Created: time.UnixMilli(5), Calls: []chain.Message{{Data: []byte{1}}, {To: safe}}}
		var file map[string]any
		testkit.Check(t, json.Unmarshal(batch.Encode(), &file))
		meta, _ := file["meta"].(map[string]any)
		checksum := meta["checksum"]
		delete(meta, "checksum")
		meta["name"] = nil
		if want := crypto.Keccak256Hash([]byte(canonical(file))).Hex(); checksum != want {
			t.Errorf("the checksum is %s, want %s", checksum, want)
		}
	}
}

func TestAFileHoldsItsCallsToTheWeiAndItsChecksum(t *testing.T) {
	const safe, target = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed", "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359"
	const most = "115792089237316195423570985008687907853269984665640564039457584007913129639935"
	batch := Batch{
		Name: `Stake "1" <ETH> ♛`, ChainID: 4663, Safe: common.HexToAddress(safe), Created: time.UnixMilli(1_796_832_000_123),
		Calls: []chain.Message{
			{To: common.HexToAddress(target), Data: []byte{0xab, 0x01}, Value: *uint256.MustFromDecimal(most)},
			{To: common.HexToAddress(target)},
		},
	}
	var file struct {
		Version, ChainID string
		CreatedAt        int64
		Meta             struct{ Name, Checksum string }
		Transactions     []struct{ To, Value, Data string }
	}
	testkit.Check(t, json.Unmarshal(batch.Encode(), &file))

	hashed := `{["chainId","createdAt","meta","transactions","version"]"4663",1796832000123,` +
		`{["createdFromSafeAddress","name"]"` + safe + `",null,},` +
		`[{["data","to","value"]"0xab01","` + target + `","` + most + `",},{["data","to","value"]"0x","` + target + `","0",}],"1.0",}`
	if want := crypto.Keccak256Hash([]byte(hashed)).Hex(); file.Meta.Checksum != want {
		t.Errorf("the checksum is %s, want %s", file.Meta.Checksum, want)
	}
	if file.Version != "1.0" || file.ChainID != "4663" || file.CreatedAt != 1_796_832_000_123 || file.Meta.Name != batch.Name ||
		len(file.Transactions) != 2 || file.Transactions[0] != (struct{ To, Value, Data string }{target, most, "0xab01"}) {
		t.Errorf("the file reads %+v", file)
	}
}
