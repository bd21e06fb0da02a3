package main

import (
	"encoding/json"
	"strings"
	"testing"

	"throne/cmd/dev/devchain"
	"throne/internal/testkit"
)

func TestTrades(t *testing.T) {
	path := deploymentPath(t, devchain.DemoForTest(t).Deployment)
	stdout, stderr, code := runCLI(t, "trades", "$throne", "--deployment", path, "--json")
	var report struct {
		Complete bool
		Trades   []struct {
			Time                     uint64
			Side, ETH, Token, TxHash string
		}
	}
	if code != 0 {
		t.Fatalf("exit %d: %s", code, stderr)
	}
	testkit.Check(t, json.Unmarshal([]byte(stdout), &report))
	// The demo's last two: Bob buys for 0.25 ETH, and seven hours later Alice sells ten million.
	if got := report.Trades; len(got) != 5 || !report.Complete || got[0].Side != "sell" || got[0].Token != devchain.Ether("10000000").String() ||
		got[1].Side != "buy" || got[1].ETH != devchain.Ether("0.25").String() || got[0].Time-got[1].Time != 7*3600 || len(got[0].TxHash) != 66 {
		t.Errorf("it printed %s", stdout)
	}

	for args, want := range map[string]string{
		"THRONE --limit 2": "For older trades, raise --limit.",
		"ACORN":            "Nobody has traded $ACORN yet.",
		"ACORN --json":     `"trades": []`,
		"NOBODY":           "no ticker NOBODY is registered",
		"THRONE --limit 0": "from 1 to 10000",
	} {
		stdout, stderr, _ := runCLI(t, append([]string{"trades", "--deployment", path}, strings.Fields(args)...)...)
		if !strings.Contains(stdout+stderr, want) {
			t.Errorf("%s printed %q and %q", args, stdout, stderr)
		}
	}
}
