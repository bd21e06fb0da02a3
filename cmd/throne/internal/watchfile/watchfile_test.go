package watchfile

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/internal/testkit"
	"throne/wasm/deployment"
	"throne/wasm/throne/watch"
)

var demo = &deployment.File{ChainID: 31337, Registry: common.HexToAddress("0x629e5d16026e72829e8a4ddc6b081800a793a51d")}

func copyOfSample(t *testing.T, version string) (path string, data []byte) {
	data = testkit.Must(os.ReadFile("../../../../test/formats/testdata/" + version + "/watch.json"))(t)
	path = filepath.Join(t.TempDir(), "state.json")
	testkit.Check(t, os.WriteFile(path, data, 0o600))
	return path, data
}

func open(t *testing.T, path, output string, symbols ...string) (*File, *watch.State) {
	t.Helper()
	f, state, err := Open(path, demo, output, symbols)
	testkit.Check(t, err)
	return f, state
}

func TestEachTickerOfVersion1GoesWholeToItsFirstWatcher(t *testing.T) {
	path, data := copyOfSample(t, "v1")
	var released watch.State
	testkit.Check(t, json.Unmarshal(data, &released))
	for range 2 {
		for symbol, output := range map[string]string{"CROWN": "webhook-1", "OTTER": "terminal"} {
			if _, state := open(t, path, output, symbol); !reflect.DeepEqual(state.Tickers[symbol], released.Tickers[symbol]) {
				t.Errorf("%s opened as %+v", symbol, state.Tickers[symbol])
			}
		}
	}
	if _, state := open(t, path, "webhook-2", "CROWN"); len(state.Tickers) != 0 {
		t.Errorf("a new webhook was told that it has had %+v", state.Tickers["CROWN"])
	}
}

func TestVersion2OpensWhole(t *testing.T) {
	path, data := copyOfSample(t, "v2")
	var stored contents
	testkit.Check(t, json.Unmarshal(data, &stored))
	for name := range stored.Outputs {
		f, state, err := Open(path, &deployment.File{ChainID: stored.ChainID, Registry: stored.Registry}, name, []string{"CROWN", "OTTER"})
		testkit.Check(t, err)
		testkit.Check(t, f.Save(state))
	}
	if again := testkit.Must(os.ReadFile(path))(t); len(stored.Outputs) != 2 || string(again) != string(data) {
		t.Errorf("it was saved as %s", again)
	}
}

func TestWatchersOfDifferentTickersShareAnOutput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "state.json")
	gold, ofGold := open(t, path, "webhook-1", "GOLD")
	oak, ofOak := open(t, path, "webhook-1", "OAK")
	ofGold.Tickers["GOLD"], ofOak.Tickers["OAK"] = &watch.Progress{Through: 3}, &watch.Progress{Through: 4}
	gold.Queue(watch.Event{Symbol: "GOLD"})
	oak.Queue(watch.Event{Symbol: "OAK"})
	testkit.Check(t, gold.Save(ofGold))
	testkit.Check(t, oak.Save(ofOak))
	testkit.Check(t, gold.Posted())

	both, state := open(t, path, "webhook-1", "GOLD", "OAK")
	if unsent := both.ours.Unsent; len(unsent) != 1 || unsent[0].Symbol != "OAK" || state.Tickers["GOLD"].Through != 3 || state.Tickers["OAK"].Through != 4 {
		t.Errorf("got %+v", both.ours)
	}
}

func TestThePartOfAWatcherOfAllOpensWhole(t *testing.T) {
	data := testkit.Must(os.ReadFile("../../../../test/formats/testdata/v2/watch-all.json"))(t)
	path := filepath.Join(t.TempDir(), "state.json")
	testkit.Check(t, os.WriteFile(path, data, 0o600))
	var stored contents
	testkit.Check(t, json.Unmarshal(data, &stored))

	f, state, err := OpenAll(path, &deployment.File{ChainID: stored.ChainID, Registry: stored.Registry}, "terminal")
	testkit.Check(t, err)
	testkit.Check(t, f.Save(state))
	if again := testkit.Must(os.ReadFile(path))(t); state.Seen == nil || len(state.Tickers) != 4 || string(again) != string(data) {
		t.Errorf("it opened as %+v, and was saved as %s", state, again)
	}
}
