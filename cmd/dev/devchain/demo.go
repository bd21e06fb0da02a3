package devchain

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"throne/cmd/dev/toolchain"
	"throne/wasm/deployment"
)

// Spans of chain time, in seconds.
const (
	Hour = 60 * 60
	Day  = 24 * Hour

	historyLength = 90 * Day
)

// seeds fill the demo, one for each section.
var seeds = []seed{
	seedThrone,
	seedVault,
	seedAssay,
}

// A seed runs historyLength before the demo's present, with the clock pinned. It deploys its contracts, enters them
// in c.Deployment and puts what happens later on the timeline. It never moves the clock, which all seeds share.
type seed func(ctx context.Context, c *Chain, history *timeline) error

// A timeline holds the demo's past. Its events run in order of time, whichever seed added them.
type timeline struct {
	present uint64
	events  []event
}

type event struct {
	time uint64
	run  func() error
}

// ago schedules run for that many seconds before the present.
func (h *timeline) ago(seconds uint64, run func() error) {
	h.events = append(h.events, event{h.present - seconds, run})
}

// StartDemo runs a chain with the whole demo on it, whose clock goes on from present.
// Seeding takes a while, so the state is cached by all that it depends on.
func StartDemo(ctx context.Context, present uint64, anvilFlags ...string) (*Chain, error) {
	dir, err := cachedDemo(ctx, present)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(filepath.Join(dir, "demo.json"))
	if err != nil {
		return nil, err
	}
	var saved savedDemo
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, err
	}
	flags := slices.Concat(genesisFlags(present), []string{"--load-state", filepath.Join(dir, "state.json")}, anvilFlags)
	c, err := startAnvil(ctx, saved.Deployment, flags...)
	if err != nil {
		return nil, err
	}
	c.WETH = saved.WETH
	// A loaded state does not bring its clock along.
	if err := c.SkipTo(ctx, present); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func genesisFlags(present uint64) []string {
	return []string{"--timestamp", strconv.FormatUint(present-historyLength-Hour, 10)}
}

// savedDemo is what a Chain knows beside anvil's state. The cache key covers this file, and so its format.
type savedDemo struct {
	Deployment deployment.File
	WETH       common.Address
}

func cachedDemo(ctx context.Context, present uint64) (string, error) {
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
	key := fmt.Sprintf("%.16s-%.16s-%d", contracts, code, present)
	return toolchain.Cached("demo", key, func(dir string) error { return seedInto(ctx, dir, present) })
}

func seedInto(ctx context.Context, dir string, present uint64) error {
	if _, err := toolchain.Compile(ctx); err != nil {
		return err
	}
	toolchain.Progress("Deploying the contracts and playing the demo's history")
	c, err := Start(ctx, genesisFlags(present)...)
	if err != nil {
		return err
	}
	defer c.Close()
	if err := c.playHistory(ctx, present); err != nil {
		return fmt.Errorf("seeding the demo: %w", err)
	}

	state, err := c.dumpState(ctx)
	if err != nil {
		return err
	}
	saved, err := json.Marshal(savedDemo{c.Deployment, c.WETH})
	return errors.Join(err,
		os.WriteFile(filepath.Join(dir, "state.json"), state, 0o644),
		os.WriteFile(filepath.Join(dir, "demo.json"), saved, 0o644))
}

func (c *Chain) playHistory(ctx context.Context, present uint64) error {
	now := present - historyLength
	if err := errors.Join(c.PinTime(ctx), c.SkipTo(ctx, now)); err != nil {
		return err
	}
	history := timeline{present: present}
	for _, seed := range seeds {
		if err := seed(ctx, c, &history); err != nil {
			return err
		}
	}
	slices.SortStableFunc(history.events, func(a, b event) int { return cmp.Compare(a.time, b.time) })
	for _, event := range history.events {
		if event.time != now {
			now = event.time
			if err := c.SkipTo(ctx, now); err != nil {
				return err
			}
		}
		if err := event.run(); err != nil {
			return fmt.Errorf("%d hours before the present: %w", (present-now)/Hour, err)
		}
	}
	return nil
}

func (c *Chain) dumpState(ctx context.Context) ([]byte, error) {
	var compressed hexutil.Bytes
	if err := c.RPC(ctx, &compressed, "anvil_dumpState"); err != nil {
		return nil, err
	}
	state, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(state)
}
