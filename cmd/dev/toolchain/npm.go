package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"throne/internal/disk"
)

// NodeModules returns the node_modules of an npm project of this repository (such as "contracts"),
// installing it first unless it matches the lockfile.
func NodeModules(ctx context.Context, project string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, project)
	unlock, err := disk.Lock(filepath.Join(root, ".cache", "locks", "npm-"+filepath.Base(project)))
	if err != nil {
		return "", err
	}
	defer unlock()

	current, err := matchesLockfile(dir)
	if err != nil {
		return "", err
	}
	if !current {
		Progress("Installing the npm packages of %s/", project)
		_, err = Output(Command(ctx, dir, "npm", "ci", "--ignore-scripts"))
		if errors.Is(err, exec.ErrNotFound) {
			err = errors.New("npm is not on PATH; install Node.js 20 or later")
		}
	}
	return filepath.Join(dir, "node_modules"), err
}

type lockedPackage struct {
	Version   string
	Integrity string
	Optional  bool
}

// matchesLockfile compares the lockfile with the record that npm writes at the end of an install.
func matchesLockfile(dir string) (bool, error) {
	wanted, err := readLockfile(filepath.Join(dir, "package-lock.json"))
	if err != nil {
		return false, err
	}
	installed, err := readLockfile(filepath.Join(dir, "node_modules", ".package-lock.json"))
	if err != nil {
		return false, nil
	}
	for path, want := range wanted {
		have, found := installed[path]
		if path == "" || want.Optional && !found { // the project itself, or a binary for another platform
			continue
		}
		if have.Version != want.Version || have.Integrity != want.Integrity {
			return false, nil
		}
	}
	return true, nil
}

func readLockfile(path string) (map[string]lockedPackage, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var lockfile struct{ Packages map[string]lockedPackage }
	if err := json.Unmarshal(data, &lockfile); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return lockfile.Packages, nil
}
