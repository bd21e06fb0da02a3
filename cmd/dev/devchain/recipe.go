package devchain

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/cmd/dev/toolchain"
	"throne/wasm/deployment"
)

// A recipe is a chain with a past. Playing that takes a while, so the state is cached by all that it depends on.
type recipe struct {
	name             string // tells it from every other recipe
	genesis, present uint64
	play             func(*Chain) error
}

// savedChain is what a Chain knows beside anvil's state. The cache key covers this file, and so its format.
type savedChain struct {
	Deployment deployment.File
	WETH       common.Address
}

// start runs the chain, whose clock goes on from the present.
func (r recipe) start(ctx context.Context, anvilFlags []string) (*Chain, error) {
	dir, err := r.cached(ctx)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(filepath.Join(dir, "chain.json"))
	if err != nil {
		return nil, err
	}
	var saved savedChain
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, err
	}
	flags := slices.Concat(r.genesisFlags(), []string{"--load-state", filepath.Join(dir, "state.json")}, anvilFlags)
	c, err := startAnvil(ctx, saved.Deployment, flags...)
	if err != nil {
		return nil, err
	}
	c.WETH = saved.WETH
	// A loaded state does not bring its clock along.
	if err := c.SkipTo(ctx, r.present); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (r recipe) genesisFlags() []string {
	return []string{"--timestamp", strconv.FormatUint(r.genesis, 10)}
}

func (r recipe) cached(ctx context.Context) (string, error) {
	contracts, err := toolchain.ContractsDigest()
	if err != nil {
		return "", err
	}
	sources, err := toolchain.PackageSources("cmd/dev/devchain")
	if err != nil {
		return "", err
	}
	code, err := toolchain.Digest(sources...)
	if err != nil {
		return "", err
	}
	key := fmt.Sprintf("%s-%.16s-%.16s-%d", r.name, contracts, code, r.present)
	return toolchain.Cached("chains", key, func(dir string) error { return r.playInto(ctx, dir) })
}

func (r recipe) playInto(ctx context.Context, dir string) error {
	if _, err := toolchain.Compile(ctx); err != nil {
		return err
	}
	toolchain.Progress("Deploying the contracts and playing the history of the %s chain", r.name)
	c, err := Start(ctx, r.genesisFlags()...)
	if err != nil {
		return err
	}
	defer c.Close()
	if err := r.play(c); err != nil {
		return fmt.Errorf("seeding the %s chain: %w", r.name, err)
	}

	state, err := c.dumpState(ctx)
	if err != nil {
		return err
	}
	saved, err := json.Marshal(savedChain{c.Deployment, c.WETH})
	return errors.Join(err,
		os.WriteFile(filepath.Join(dir, "state.json"), state, 0o644),
		os.WriteFile(filepath.Join(dir, "chain.json"), saved, 0o644))
}

// dumpState leaves out the call traces of past transactions, which would be most of what anvil has to load.
func (c *Chain) dumpState(ctx context.Context) ([]byte, error) {
	var compressed hexutil.Bytes
	if err := c.RPC(ctx, &compressed, "anvil_dumpState"); err != nil {
		return nil, err
	}
	inflated, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	type object = map[string]json.RawMessage
	var state object
	var transactions []struct {
		Info        object          `json:"info"`
		Receipt     json.RawMessage `json:"receipt"`
		BlockHash   json.RawMessage `json:"block_hash"`
		BlockNumber json.RawMessage `json:"block_number"`
	}
	if err := json.NewDecoder(inflated).Decode(&state); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(state["transactions"], &transactions); err != nil {
		return nil, err
	}
	for _, transaction := range transactions {
		transaction.Info["traces"] = json.RawMessage("[]")
	}
	if state["transactions"], err = json.Marshal(transactions); err != nil {
		return nil, err
	}
	return json.Marshal(state)
}
