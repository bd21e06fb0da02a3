package chain

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/ethereum/go-ethereum/common"
)

var someCitation = Citation{ChainID: 4663, Block: 7, To: common.Address{19: 1}, Signature: "f(); false", Data: []byte{0xab}, Result: []byte{1}}

func TestCommandKeepsAURLInOneQuotedWord(t *testing.T) {
	got := someCitation.Command("https://a.example/?k=$x&y='; echo \\\n\x1bé")
	want := `cast call 0x0000000000000000000000000000000000000001 --data 0xab --block 7 --rpc-url 'https://a.example/?k=$x&y=%27;%20echo%20%5C%0A%1B%C3%A9'`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestCitationsSurviveJSON(t *testing.T) {
	data, err := json.Marshal(someCitation)
	if err != nil {
		t.Fatal(err)
	}
	var loaded Citation
	if err := json.Unmarshal(data, &loaded); err != nil || !reflect.DeepEqual(loaded, someCitation) {
		t.Errorf("%s came back as %+v (%v)", data, loaded, err)
	}
}
