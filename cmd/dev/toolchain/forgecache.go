package toolchain

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"throne/internal/disk"
)

const forgeCacheFile = "solidity-files-cache.json"

// copyForgeCache points the copy at the artifacts in out. The original may name the folder of the clone
// that compiled them, and forge would then compile everything again on each run.
func copyForgeCache(to, from, out string) error {
	data, err := os.ReadFile(filepath.Join(from, forgeCacheFile))
	if err != nil {
		return err
	}
	var cache map[string]json.RawMessage
	var paths map[string]any
	if err := errors.Join(json.Unmarshal(data, &cache), json.Unmarshal(cache["paths"], &paths)); err != nil {
		return fmt.Errorf("forge's cache in %s: %w", from, err)
	}
	paths["artifacts"], paths["build_infos"] = out, filepath.Join(out, "build-info")
	if cache["paths"], err = json.Marshal(paths); err != nil {
		return err
	}
	if data, err = json.Marshal(cache); err != nil {
		return err
	}
	return disk.Write(filepath.Join(to, forgeCacheFile), data)
}
