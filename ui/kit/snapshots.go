package kit

import (
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/store"
)

// Saved snapshots are few and small, so that they never crowd pending transactions out of storage.
const (
	snapshotVersion  = 1
	snapshotPrefix   = "snapshot/"
	snapshotIndexKey = "snapshots" // their names, latest first
	maxSnapshots     = 8
	maxSnapshotBytes = 96 << 10
)

type snapshot struct {
	chain.Recording
	Viewer common.Address `json:"viewer"`
	ReadAt time.Time      `json:"readAt"`
}

// keepsSnapshots is false on a shared origin, where another site could plant an address in one.
func (a *App) keepsSnapshots(name string) bool { return name != "" && !a.SharedOrigin() }

func (a *App) loadSnapshot(name string) (s snapshot, ok bool) {
	ok = a.keepsSnapshots(name) && store.Load(a.Store, snapshotPrefix+name, snapshotVersion, &s) == nil
	return s, ok && s.Head.ChainID == a.Deployment.ChainID
}

// saveSnapshot ignores failures: a snapshot is only a convenience.
func (a *App) saveSnapshot(name string, s *snapshot) {
	size := 0
	for i := range s.Citations {
		size += len(s.Citations[i].Data) + len(s.Citations[i].Result)
	}
	if !a.keepsSnapshots(name) || size > maxSnapshotBytes {
		return
	}
	var names []string
	if store.Load(a.Store, snapshotIndexKey, snapshotVersion, &names) != nil {
		names = nil
	}
	names = append([]string{name}, slices.DeleteFunc(names, func(other string) bool { return other == name })...)
	kept := min(len(names), maxSnapshots)
	for _, evicted := range names[kept:] {
		_ = a.Store.Delete(snapshotPrefix + evicted)
	}
	_ = store.Save(a.Store, snapshotIndexKey, snapshotVersion, names[:kept])
	_ = store.Save(a.Store, snapshotPrefix+name, snapshotVersion, s)
}
