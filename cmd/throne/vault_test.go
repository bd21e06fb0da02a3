package main

import (
	"encoding/json"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
)

func TestVaultStatus(t *testing.T) {
	c, path := devchain.DemoForTest(t), filepath.Join(t.TempDir(), "deployment.json")
	data, err := c.Deployment.Encode()
	if err == nil {
		err = os.WriteFile(path, data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	v, err := c.Vault(t.Context())
	if err != nil {
		t.Fatal(err)
	}

	stdout, stderr, code := runCLI(t, "vault", "status", "--deployment", path, "--json")
	var status map[string]any
	if err := json.Unmarshal([]byte(stdout), &status); err != nil || code != 0 {
		t.Fatalf("exit %d, %v: %s%s", code, err, stdout, stderr)
	}
	for key, view := range map[string]string{
		"float": "floatBalance", "pendingFees": "pendingFloat", "lifetimeFloat": "totalFloat", "burned": "totalBurned", "burnDue": "burnDue",
		"tendered": "totalTendered", "circulating": "circulatingSupply", "bookValue": "bookValuePerPerk",
	} {
		if want, err := devchain.Read[*big.Int](t.Context(), v.Hook, view); err != nil || status[key] != want.String() {
			t.Errorf("%s is %v, want %v (%v)", key, status[key], want, err)
		}
	}

	stdout, _, _ = runCLI(t, "vault", "status", v.Hook.Address.Hex(), "--deployment", path)
	for _, want := range []string{"Pending fees 2.5 IMD", "- Tendered 65000000 PERK", "- Paid for asks 1.8 IMD", "A tender pays", "Asks 3, the last on", "Next ask allowed now"} {
		if !strings.Contains(strings.Join(strings.Fields(stdout), " "), want) {
			t.Errorf("no %q in:\n%s", want, stdout)
		}
	}

	stdout, stderr, code = runCLI(t, "vault", "status", v.PERK.Address.Hex(), "--deployment", path)
	if code == 0 || stdout != "" || !strings.Contains(stderr, "lists no vault at") {
		t.Errorf("an unlisted vault: exit %d, %s%s", code, stdout, stderr)
	}
}
