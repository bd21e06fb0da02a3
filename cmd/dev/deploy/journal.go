package deploy

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"throne/internal/disk"
)

// A journal is the path of a file that holds a run's addresses from its first transaction until its records are written.
type journal string

const journalVersion = 1

type journalEntry struct {
	Version   int       `json:"version"`
	Addresses Addresses `json:"addresses"`
}

func (j journal) begin(planned Addresses) error {
	return disk.WriteJSON(string(j), journalEntry{journalVersion, planned})
}

// conflict describes a contract that an interrupted run deployed and this one would abandon, or returns "".
func (j journal) conflict(ctx context.Context, node node, planned Addresses) (string, error) {
	data, err := os.ReadFile(string(j))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	var earlier journalEntry
	if err != nil || json.Unmarshal(data, &earlier) != nil || earlier.Version != journalVersion {
		return "the journal of an interrupted run, " + string(j) + ", cannot be read", err
	}
	for _, name := range slices.Sorted(maps.Keys(earlier.Addresses)) {
		address := earlier.Addresses[name]
		code, err := node.code(ctx, address)
		if err != nil {
			return "", err
		}
		if len(code) > 0 && address != planned[name] {
			return fmt.Sprintf("an interrupted run already deployed another %s, %s", name, address), nil
		}
	}
	return "", nil
}
