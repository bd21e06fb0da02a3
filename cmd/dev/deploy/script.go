package deploy

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/toolchain"
	"throne/wasm/deployment"
)

// Unlocked is the wallet of a local node that signs for its own accounts.
var Unlocked = []string{"--unlocked"}

// A Job is a target on one chain.
type Job struct {
	Target
	RPCURL string
	Sender common.Address
	Wallet []string // forge's flags for the wallet that signs
}

// Broadcast sends what is missing of the target, then enters its addresses and code hashes in file.
func (j Job) Broadcast(ctx context.Context, file *deployment.File) (Addresses, error) {
	// Without its own simulation forge asks the node for each gas limit. Only the node knows the cost of data on Ethereum.
	result, err := j.runScript(ctx, file.PoolManager, append([]string{"--broadcast", "--slow", "--skip-simulation"}, j.Wallet...))
	if err != nil {
		return nil, err
	}
	node, err := dial(ctx, j.RPCURL)
	if err != nil {
		return nil, err
	}
	defer node.close()

	hashes := map[common.Address]common.Hash{}
	for name, address := range result.at {
		if hashes[address], err = node.requireCode(ctx, name, address); err != nil {
			return nil, err
		}
	}
	j.Record(file, result.at)
	if j.complete != nil {
		if err := j.complete(ctx, node, file, result.at); err != nil {
			return nil, err
		}
	}
	if file.CodeHashes == nil {
		file.CodeHashes = map[common.Address]common.Hash{}
	}
	for address, hash := range hashes {
		file.CodeHashes[address] = hash
	}
	return result.at, nil
}

// urlSecrets finds what stands around a URL's host, which may hold an API key.
var urlSecrets = regexp.MustCompile(`(https?://)(?:[^/?\s]*@)?([^/?\s]+)[^\s)]*`)

// scriptResult is what forge reports. The estimate is empty when there is nothing to send.
type scriptResult struct {
	at      Addresses
	gas     uint64
	costETH string
}

func (j Job) runScript(ctx context.Context, poolManager common.Address, flags []string) (scriptResult, error) {
	scratch, err := os.MkdirTemp("", "throne-script-")
	if err != nil {
		return scriptResult{}, err
	}
	defer os.RemoveAll(scratch)
	cmd, err := toolchain.Script(ctx, scratch, append([]string{
		j.Script, "--json", "--sender", j.Sender.Hex(),
		// Robinhood Chain allows 96 KiB of code. Past Ethereum's limit forge would stop to ask.
		"--code-size-limit", "98304", "--non-interactive",
		// forge would keep state on disk by chain id and block number, which a rehearsal shares with the real chain.
		"--no-storage-caching",
	}, flags...)...)
	if err != nil {
		return scriptResult{}, err
	}
	// On the command line, every user of the machine could read an API key in the URL.
	cmd.Env = append(cmd.Env, "FOUNDRY_ETH_RPC_URL="+j.RPCURL, "POOL_MANAGER="+poolManager.Hex())
	for name, value := range j.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	toolchain.Foreground(cmd) // a keystore's password is asked for on the terminal
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, &stdout, &stderr
	if err := cmd.Run(); err != nil {
		cause := urlSecrets.ReplaceAllString(stderr.String(), "$1$2")
		return scriptResult{}, fmt.Errorf("%s: %w\n%s", j.Script, err, strings.TrimSpace(cause))
	}
	return j.parseOutput(stdout.Bytes())
}

func (j Job) parseOutput(output []byte) (scriptResult, error) {
	var report struct {
		Returns map[string]struct {
			Type  string `json:"internal_type"`
			Value string
		}
		Gas  uint64 `json:"estimated_total_gas_used"`
		Cost string `json:"estimated_amount_required"`
	}
	for line := range bytes.Lines(output) {
		if !bytes.HasPrefix(line, []byte("{")) {
			continue
		}
		if err := json.Unmarshal(line, &report); err != nil {
			return scriptResult{}, fmt.Errorf("reading forge's report: %w", err)
		}
	}
	at := Addresses{}
	for _, contract := range j.Contracts {
		if contract.Return == "" {
			continue
		}
		returned := report.Returns[contract.Return]
		if returned.Type != "address" {
			return scriptResult{}, fmt.Errorf("%s returned no address named %s", j.Script, contract.Return)
		}
		at[contract.Return] = common.HexToAddress(returned.Value)
	}
	return scriptResult{at, report.Gas, report.Cost}, nil
}
