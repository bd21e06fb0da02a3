// Package watchfile keeps watchers' state in a file that several may share. Each output, be it the
// terminal alone or a webhook, has its own part of the file, and each watcher writes only its own tickers.
package watchfile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"time"

	"throne/internal/disk"
	"throne/wasm/deployment"
	"throne/wasm/throne/watch"
)

const version = 2

// contents is the file. Version 1 was a bare State, whose tickers stay there until a watcher takes them over.
type contents struct {
	watch.State
	Outputs map[string]output `json:"outputs"`
}

type output struct {
	Tickers   map[string]watch.Progress `json:"tickers"`
	Seen      *uint64                   `json:"seen,omitempty"`
	Unsent    []watch.Event             `json:"unsent,omitempty"`
	NotBefore time.Time                 `json:"notBefore,omitzero"`
}

// File is one watcher's part of a state file. It is safe for concurrent use, and a webhook.Outbox.
type File struct {
	path       string
	deployment *deployment.File
	output     string
	symbols    map[string]bool // nil for all

	mu   sync.Mutex
	ours output
}

// Open returns the state of the watcher of these symbols for the output of that name.
func Open(path string, d *deployment.File, outputName string, symbols []string) (*File, *watch.State, error) {
	f := &File{path: path, deployment: d, output: outputName, symbols: map[string]bool{}}
	for _, symbol := range symbols {
		f.symbols[symbol] = true
	}
	return f.open()
}

// OpenAll returns the state of the watcher of every ticker, which has a part of its own for each output.
func OpenAll(path string, d *deployment.File, outputName string) (*File, *watch.State, error) {
	return (&File{path: path, deployment: d, output: outputName + "-all"}).open()
}

func (f *File) open() (*File, *watch.State, error) {
	f.ours.Tickers = map[string]watch.Progress{}
	if err := f.write(f.takeOver); err != nil { // fail now, and not at the first event
		return nil, nil, err
	}
	state := watch.NewState(f.deployment)
	state.Seen = f.ours.Seen
	for symbol, progress := range f.ours.Tickers {
		state.Tickers[symbol] = &progress
	}
	return f, state, nil
}

func (f *File) watches(symbol string) bool { return f.symbols == nil || f.symbols[symbol] }

func (f *File) takeOver(all *contents) {
	stored := all.Outputs[f.output]
	if f.symbols == nil {
		maps.Copy(f.ours.Tickers, stored.Tickers)
	}
	for symbol := range f.symbols {
		if progress, ok := stored.Tickers[symbol]; ok {
			f.ours.Tickers[symbol] = progress
		} else if released := all.Tickers[symbol]; released != nil {
			f.ours.Tickers[symbol] = *released
			delete(all.Tickers, symbol)
		}
	}
	f.ours.Unsent = slices.DeleteFunc(slices.Clone(stored.Unsent), func(e watch.Event) bool { return !f.watches(e.Symbol) })
	f.ours.Seen, f.ours.NotBefore = stored.Seen, stored.NotBefore
}

// Save stores the state, and with it the events that were queued since the last time.
func (f *File) Save(state *watch.State) error {
	return f.write(func(*contents) {
		f.ours.Seen = state.Seen
		for symbol, progress := range state.Tickers {
			f.ours.Tickers[symbol] = *progress
		}
	})
}

// Queue adds an event for the webhook.
func (f *File) Queue(event watch.Event) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ours.Unsent = append(f.ours.Unsent, event)
}

// Oldest implements webhook.Outbox.
func (f *File) Oldest() (event watch.Event, notBefore time.Time, ok bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.ours.Unsent) == 0 {
		return event, notBefore, false
	}
	return f.ours.Unsent[0], f.ours.NotBefore, true
}

// Posted implements webhook.Outbox.
func (f *File) Posted() error {
	return f.write(func(*contents) { f.ours.Unsent, f.ours.NotBefore = f.ours.Unsent[1:], time.Time{} })
}

// Postpone implements webhook.Outbox.
func (f *File) Postpone(notBefore time.Time) error {
	return f.write(func(*contents) { f.ours.NotBefore = notBefore.UTC() })
}

// write makes a change to our part, and merges that into the file as it is now.
func (f *File) write(change func(*contents)) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	unlock, err := disk.Lock(f.path + ".lock")
	if err != nil {
		return fmt.Errorf("cannot save the state: %w", err)
	}
	defer unlock()
	all, err := f.read()
	if err != nil {
		return fmt.Errorf("cannot use the state in %s, and left it as it is: %w; name another file with --state", f.path, err)
	}
	change(all)

	stored := all.Outputs[f.output]
	merged := output{Tickers: map[string]watch.Progress{}, Seen: f.ours.Seen, NotBefore: f.ours.NotBefore}
	maps.Copy(merged.Tickers, stored.Tickers)
	maps.Copy(merged.Tickers, f.ours.Tickers)
	merged.Unsent = append(slices.DeleteFunc(stored.Unsent, func(e watch.Event) bool { return f.watches(e.Symbol) }), f.ours.Unsent...)
	all.Version, all.Outputs[f.output] = version, merged

	if err := disk.WriteJSON(f.path, all); err != nil {
		return fmt.Errorf("cannot save the state: %w", err)
	}
	return nil
}

func (f *File) read() (*contents, error) {
	all := new(contents)
	err := disk.ReadJSON(f.path, all)
	if errors.Is(err, fs.ErrNotExist) {
		all.State, err = *watch.NewState(f.deployment), nil
	}
	switch {
	case err != nil:
		return nil, err
	case all.Version != watch.StateVersion && all.Version != version || all.Tickers == nil:
		return nil, fmt.Errorf("it is not a watcher's state of version %d or %d", watch.StateVersion, version)
	case all.Outputs == nil:
		all.Outputs = map[string]output{}
	}
	all.Version = watch.StateVersion
	return all, all.Check(f.deployment)
}
