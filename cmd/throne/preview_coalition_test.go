package main

import (
	"strings"
	"testing"
)

// lastMember joins with a minute left, after 0.1 ETH at the opening and 0.2 ETH a day later.
const lastMember = "--challenger 0.3 --reigning 0.4 --goal 1 --fee 5% --stake 0.4 --time-left 1m --coalition-shares 64800000000000000000000 --income 1"

func TestPreviewOfACoalition(t *testing.T) {
	for args, wants := range map[string][]string{
		lastMember: {"Your payout 0.422857142857142857 ETH", "share of the fees 11.2%: 0.112038549493629533 ETH", "5%, already taken off", "loses 0.32 ETH"},
		lastMember + " --json": {
			`"payout": "422857142857142857"`, `"shares": "8664000000000000086400"`, `"fees": "112038549493629533"`, `"room": "300000000000000000"`,
		},
		"--challenger 0 --reigning 0 --goal 0.05 --fee 10 --stake 0.01": {"share of the fees 100%", "once full 28%", "included in your share"},
	} {
		stdout, stderr, _ := runCLI(t, strings.Fields("preview --coalition "+args)...)
		for _, want := range wants {
			if !strings.Contains(strings.Join(strings.Fields(stdout), " "), want) {
				t.Errorf("%s: no %q in\n%s%s", args, want, stdout, stderr)
			}
		}
	}
}

func TestPreviewOfACoalitionRefuses(t *testing.T) {
	for args, want := range map[string]string{
		"--goal 1":              "--goal goes with --coalition",
		"--coalition --stake 1": "needs --stake ETH and --goal ETH",
		"--coalition --goal 1 --stake 0.1 --side reigning": "--side is for a direct stake",
		"--coalition --goal 1 --stake 0":                   "--stake: a stake must be more than zero",
		"--coalition --goal 1 --stake 0.71":                "room for 0.7 ETH more",
		"--coalition --goal 1 --stake 0.1 --time-left 48":  `--time-left: "48" is not a span`,
		"--coalition --goal 1 --stake 0.1 --fee 11":        "at most 10%",
	} {
		if _, stderr, code := runCLI(t, strings.Fields("preview --challenger 0.3 --reigning 0.4 "+args)...); code == 0 || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, %s; want %q", args, code, stderr, want)
		}
	}
}
