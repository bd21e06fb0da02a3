package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"throne/wasm/throne/pledge"
)

const threePledges = "wallet,side,amount\nann,challenger,0.02\nbo,challenger,0.04\ncy,reigning,0.02\n"

func pledgeFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pledges.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPreviewJSON(t *testing.T) {
	const flipped = `{"challengerWins":true,"slash":"4000000000000000","winnerBonus":"2000000000000000",` +
		`"treasury":"2000000000000000","toFlip":"0","toHold":"40000000000000000"`
	for args, want := range map[string]string{
		"--challenger 0.06 --reigning 0,02": flipped + "}",
		"--challenger 0.03 --reigning 0.02 --side Challenger --stake 3e-2": flipped + `,"payout":"31000000000000000",` +
			`"ifWins":{"payout":"31000000000000000","assumedStake":"0"},` +
			`"ifLoses":{"payout":"24000000000000000","assumedStake":"40000000000000000"},"warnings":[]}`,
		"--stakes " + pledgeFile(t, threePledges): flipped + `,"dust":"1","wallets":[{"wallet":"ann","payout":"20666666666666666"},` +
			`{"wallet":"bo","payout":"41333333333333333"},{"wallet":"cy","payout":"16000000000000000"}]}`,
	} {
		stdout, stderr, code := runCLI(t, strings.Fields("preview --json "+args)...)
		var got bytes.Buffer
		if err := json.Compact(&got, []byte(stdout)); err != nil || code != 0 || got.String() != want {
			t.Errorf("%s: exit %d, %s%s", args, code, &got, stderr)
		}
	}
}

func TestPreviewText(t *testing.T) {
	list := pledgeFile(t, threePledges)
	for args, wants := range map[string][]string{
		"--challenger 0.03 --reigning 0.01 --side reigning --stake 0.01": {
			"The challenger wins", "To hold the throne 0.01 ETH", "loses 0.008 ETH -0.002 ETH", "Warning: This defence would lose the throne",
		},
		"--challenger 1 --reigning 2 --own-challenger 1 --side challenger --stake 0": {"Your payout 0.8 ETH"},
		"--stakes " + list:       {"Rounding dust 1 wei", "cy 0 ETH 0.02 ETH 0.016 ETH"},
		"--csv --stakes " + list: {"cy,0,0.02,0.016,-0.004,16000000000000000"},
	} {
		stdout, stderr, _ := runCLI(t, strings.Fields("preview "+args)...)
		for _, want := range wants {
			if !strings.Contains(strings.Join(strings.Fields(stdout), " "), want) {
				t.Errorf("%s: no %q in\n%s%s", args, want, stdout, stderr)
			}
		}
	}
}

func TestPreviewRefusesBadInput(t *testing.T) {
	huge := pledgeFile(t, "")
	if err := os.Truncate(huge, pledge.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"--challenger 1":                                                  "pass both",
		"--challenger 1,234 --reigning 0":                                 `--challenger: "1,234" is ambiguous`,
		"--challenger 1 --reigning -1":                                    `--reigning: "-1" is negative`,
		"--challenger 1e12 --reigning 0":                                  "exceed what the contract can hold",
		"--challenger 1 --reigning 1 ETH":                                 "quote an amount",
		"--challenger 1 --reigning 1 --stake 1":                           "both --side and --stake",
		"--challenger 1 --reigning 1 --stake 1 --side top":                `--side: "top" is not a side`,
		"--challenger 1 --reigning 1 --csv":                               "--csv goes with --stakes",
		"--stakes - --reigning 1":                                         "takes every amount from its list",
		"--stakes -":                                                      "the list is empty",
		"--stakes absent.csv":                                             "absent.csv: no such file",
		"--stakes " + huge:                                                "the limit is 32 MiB",
		"--stakes " + pledgeFile(t, threePledges+"di,up,1\ned,reigning,"): "2 bad rows\nline 5: \"up\" is not a side: write challenger or reigning\nline 6: the amount is missing",
	} {
		if stdout, stderr, code := runCLI(t, strings.Fields("preview --json "+args)...); code == 0 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, stdout %q, stderr %q", args, code, stdout, stderr)
		}
	}
}
