package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"throne/internal/disk"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/watch"
)

// watchState is the state file of the watcher of these symbols. Watchers of others may share it.
type watchState struct {
	path       string
	deployment *deployment.File
	symbols    []string
}

func (w watchState) open() (*watch.State, error) {
	if !w.deployment.HasThrone() {
		return nil, throne.ErrNotDeployed
	}
	state, err := w.read()
	if err != nil {
		return nil, err
	}
	return state, w.save(state) // fail now, and not at the first event
}

func (w watchState) read() (*watch.State, error) {
	data, err := os.ReadFile(w.path)
	if errors.Is(err, fs.ErrNotExist) {
		return watch.NewState(w.deployment), nil
	}
	var state watch.State
	if err == nil {
		err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &state)
	}
	if err == nil {
		err = state.Check(w.deployment)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the state in %s, and left it as it is: %w; name another file with --state", w.path, err)
	}
	return &state, nil
}

func (w watchState) save(ours *watch.State) error {
	if err := w.merge(ours); err != nil {
		return fmt.Errorf("cannot save the state: %w", err)
	}
	return nil
}

func (w watchState) merge(ours *watch.State) error {
	unlock, err := disk.Lock(w.path + ".lock")
	if err != nil {
		return err
	}
	defer unlock()
	all, err := w.read()
	if err != nil {
		return err
	}
	for _, symbol := range w.symbols {
		if progress := ours.Tickers[symbol]; progress != nil {
			all.Tickers[symbol] = progress
		}
	}
	data, err := json.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	return disk.Write(w.path, append(data, '\n'))
}
