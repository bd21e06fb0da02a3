// Package devchain runs a local chain: anvil with the real Uniswap v4 contracts, and on it the demo.
package devchain

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rpc"

	"throne/cmd/dev/toolchain"
	"throne/wasm/deployment"
)

const (
	blockGasLimit = 50_000_000 // also bounds eth_call, as a public node's default cap does
	txGasLimit    = 32_000_000 // Arbitrum's
	codeSizeLimit = 96 << 10   // Robinhood Chain's
)

// Chain is a running anvil. It mines a block for each transaction.
type Chain struct {
	URL        string
	Deployment deployment.File // what stands on this chain so far
	WETH       common.Address

	client *rpc.Client
	stop   func()
	exited chan struct{}
}

// Stopped is closed when anvil has ended, for whatever reason.
func (c *Chain) Stopped() <-chan struct{} { return c.exited }

// Close stops anvil and waits until it has gone.
func (c *Chain) Close() {
	c.client.Close()
	c.stop()
}

// startAnvil runs anvil on a free loopback port until Close, or until ctx ends.
func startAnvil(ctx context.Context, file deployment.File, flags ...string) (*Chain, error) {
	scratch, err := os.MkdirTemp("", "throne-anvil-")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	url, exited, err := launch(ctx, append([]string{
		"--host", "127.0.0.1", "--port", "0", "--chain-id", strconv.FormatUint(file.ChainID, 10), "--hardfork", "prague",
		"--gas-limit", strconv.Itoa(blockGasLimit), "--code-size-limit", strconv.Itoa(codeSizeLimit),
		"--cache-path", scratch, "--color", "never",
	}, flags...))
	stop := func() {
		cancel()
		if exited != nil {
			<-exited
		}
		os.RemoveAll(scratch)
	}
	if err != nil {
		stop()
		return nil, err
	}
	client, err := rpc.DialContext(ctx, url)
	if err != nil {
		stop()
		return nil, err
	}
	file.RPCURLs = []string{url}
	return &Chain{URL: url, Deployment: file, client: client, stop: stop, exited: exited}, nil
}

func launch(ctx context.Context, flags []string) (url string, exited chan struct{}, err error) {
	cmd, err := toolchain.Foundry(ctx, "anvil", flags...)
	if err != nil {
		return "", nil, err
	}
	toolchain.Foreground(cmd)
	cmd.Cancel = func() error { return cmd.Process.Kill() } // it has nothing to save
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := cmd.Start(); err != nil {
		return "", nil, err
	}

	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if address, listening := strings.CutPrefix(lines.Text(), "Listening on "); listening {
			exited = make(chan struct{})
			go func() {
				defer close(exited)
				_, _ = io.Copy(io.Discard, stdout) // anvil would block on a full pipe
				_ = cmd.Wait()                     // it only ever ends by being killed
			}()
			return "http://" + address, exited, nil
		}
	}
	err = cmd.Wait()
	return "", nil, fmt.Errorf("anvil did not start: %w\n%s", err, &stderr)
}
