package main

import (
	"encoding/json"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/devchain"
	"throne/wasm/deployment"
)

// deploymentPath saves a deployment for --deployment.
func deploymentPath(t *testing.T, file deployment.File) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "deployment.json")
	encoded, err := file.Encode()
	if err == nil {
		err = os.WriteFile(path, encoded, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestStatus(t *testing.T) {
	node := devchain.DemoForTest(t)
	path := deploymentPath(t, node.Deployment)
	contracts, err := node.Throne(t.Context())
	if err != nil {
		t.Fatal(err)
	}

	stdout, stderr, code := runCLI(t, "status", " $crown", "--deployment", path, "--json")
	var report struct {
		Symbol, Beneficiary, Phase string
		Accrued, Claimed           struct{ ETH string }
		Challenge                  struct{ ChallengerWins bool }
		Reigns                     []struct{ Number int }
	}
	if err := json.Unmarshal([]byte(stdout), &report); code != 0 || err != nil {
		t.Fatalf("exit %d, %v: %s", code, err, stderr)
	}
	ticker := devchain.Ticker("CROWN")
	holder, _ := devchain.Read[common.Address](t.Context(), contracts.Registry, "beneficiary", ticker)
	accrued, _ := devchain.Read[*big.Int](t.Context(), contracts.Hook, "crownPaid", ticker, common.Address{})
	claimed, _ := devchain.Read[*big.Int](t.Context(), contracts.Hook, "crownClaimed", ticker, common.Address{})
	if report.Symbol != "CROWN" || report.Beneficiary != holder.Hex() || report.Phase != "staking" || !report.Challenge.ChallengerWins ||
		report.Accrued.ETH != accrued.String() || report.Claimed.ETH != claimed.String() || len(report.Reigns) != 4 {
		t.Errorf("holder %s, accrued %s, claimed %s, but the report is %s", holder, accrued, claimed, stdout)
	}

	stdout, _, _ = runCLI(t, "status", "CROWN", "--deployment", path)
	for _, want := range []string{holder.Hex(), "Staking closes in", "Reign 4", "The challenger is ahead"} {
		if !strings.Contains(stdout, want) {
			t.Errorf("no %q in:\n%s", want, stdout)
		}
	}

	for _, c := range []struct{ ticker, deployment, want string }{
		{"NOSUCH", path, "no ticker NOSUCH is registered"},
		{"no-such", path, "is not a ticker"},
		{"THRONE", "../../public/deployment.json", "not deployed on this chain"},
	} {
		if stdout, stderr, code := runCLI(t, "status", c.ticker, "--deployment", c.deployment); code == 0 || stdout != "" || !strings.Contains(stderr, c.want) {
			t.Errorf("%s: exit %d, stdout %q, stderr %q", c.ticker, code, stdout, stderr)
		}
	}
}
