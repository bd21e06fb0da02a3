package release

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"

	"throne/internal/testkit"
)

func TestEveryContractHasItsABIInTheRelease(t *testing.T) {
	out := t.TempDir()
	testkit.Check(t, WriteABIs(t.Context(), out))
	var abis map[string]abi.ABI
	testkit.Check(t, json.Unmarshal(testkit.Must(os.ReadFile(filepath.Join(out, "throne-abis.json")))(t), &abis))

	declared := 0
	for _, source := range testkit.Must(filepath.Glob("../../../contracts/src/*/*.sol"))(t) {
		for _, match := range regexp.MustCompile(`(?m)^contract (\w+)`).FindAllSubmatch(testkit.Must(os.ReadFile(source))(t), -1) {
			if declared++; len(abis[string(match[1])].Methods) == 0 {
				t.Errorf("%s has no ABI", match[1])
			}
		}
	}
	if declared != len(abis) {
		t.Errorf("%d contracts are declared, and %d released", declared, len(abis))
	}
}
