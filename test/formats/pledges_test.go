package formats_test

import (
	"os"
	"testing"

	"throne/internal/pagetest"
	"throne/internal/testkit"
	"throne/wasm/store"
)

func TestAPledgeListOpensWhole(t *testing.T) {
	var storage store.Memory
	testkit.Check(t, storage.Set("pledges", string(testkit.Must(os.ReadFile("testdata/v1/pledges.json"))(t))))
	tab := pagetest.Site{Store: &storage}.Open(t, "#/preview")
	tab.SeeIn("pledges", "plan.csv: 1 pledge", "Cleo", "0.3 ETH")
	tab.Click("Close the file")
	tab.SeeValue("Pledges", "Ada,challenger,0.25\n")
}
