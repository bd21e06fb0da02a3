package promise

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"throne/cmd/dev/devchain"
	"throne/cmd/dev/toolchain"
)

const (
	// The demo has a wallet and a contract at these addresses, which hold Stock Tokens.
	demoWallet   = "0x000000000000000000000000000000000000dEaD"
	demoContract = "0x000000000000000000000000000000000a55a901"

	pledges = "wallet,side,amount\nAda,challenger,0.2\nBen,reigning,0.1\n"
)

// questions are run with --json, in order. The keys of their answers are listed under the command.
var questions = []struct{ command, arguments string }{
	{"status", "CROWN"},
	{"vault status", ""},
	{"watch", "CROWN OTTER MOON --once --near 24h"},
	{"preview", "--challenger 0.03 --reigning 0.01 --side reigning --stake 0.01"},
	{"preview", "--stakes pledges.csv"},
	{"assay position", "NVDA " + demoWallet},
	{"assay position", "PAUSED " + demoWallet},
	{"assay contract", demoContract},
	{"assay sweep", "--holders --force --out board.json"},
	{"assay verify", "board.json"},
}

// addAnswers asks the CLI and its MCP server about the demo chain, as a script would.
func (s surface) addAnswers(ctx context.Context, program string) error {
	dir, err := os.MkdirTemp("", "throne-promise-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	node, err := devchain.StartDemo(ctx, devchain.TestTime)
	if err != nil {
		return err
	}
	defer node.Close()
	file, err := node.Deployment.Encode()
	err = errors.Join(err,
		os.WriteFile(filepath.Join(dir, "deployment.json"), file, 0o600),
		os.WriteFile(filepath.Join(dir, "pledges.csv"), []byte(pledges), 0o600))
	if err != nil {
		return err
	}

	cli := func(line string) *exec.Cmd {
		cmd := toolchain.Command(ctx, dir, program, strings.Fields(line)...)
		cmd.Env = []string{"THRONE_DEPLOYMENT=" + dir, "THRONE_CACHE=" + dir} // and none of the user's, such as a webhook
		return cmd
	}
	for _, q := range questions {
		output, err := toolchain.Output(cli(q.command + " " + q.arguments + " --json"))
		if err != nil && len(output) == 0 { // an exit code alone may be part of the answer
			return err
		}
		if err := s.addKeys("throne "+q.command, output); err != nil {
			return err
		}
	}
	return s.addTools(ctx, cli("mcp"))
}

// addKeys lists the keys of one or more JSON texts.
func (s surface) addKeys(source string, output []byte) error {
	for texts := json.NewDecoder(bytes.NewReader(output)); texts.More(); {
		var value any
		if err := texts.Decode(&value); err != nil {
			return fmt.Errorf("the answer of %s: %w", source, err)
		}
		s.lists[keyList] = append(s.lists[keyList], valueKeys(source+": ", value)...)
	}
	return nil
}
