package keeper

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"throne/internal/testkit"
	"throne/wasm/amount"
	"throne/wasm/deployment"
)

func TestVersion1OpensWhole(t *testing.T) {
	data := testkit.Must(os.ReadFile("../../../../test/formats/testdata/v1/keeper.json"))(t)
	path := filepath.Join(t.TempDir(), "keeper.json")
	testkit.Check(t, os.WriteFile(path, data, 0o600))
	var stored Journal
	testkit.Check(t, json.Unmarshal(data, &stored))

	j, release, err := OpenJournal(path, &deployment.File{ChainID: stored.ChainID, Registry: stored.Registry}, stored.Wallet)
	testkit.Check(t, err)
	defer release()
	if again := testkit.Must(os.ReadFile(path))(t); string(again) != string(data) {
		t.Errorf("it was saved as %s", again)
	}
	signed := j.mostStaked(func(e *entry) bool { return e.Symbol == "CROWN" })
	if spent := j.Defences["OTTER"].Spent; signed != amount.New(9e16) || spent != amount.JSON(amount.New(3e16)) {
		t.Errorf("its budgets count %v for CROWN and %v for OTTER", signed, spent)
	}
}
