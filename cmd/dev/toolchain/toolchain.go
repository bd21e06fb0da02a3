// Package toolchain finds, installs and runs the tools that build this repository.
// Several processes may use it at once, as parallel test packages do.
package toolchain

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"throne/internal/disk"
)

// Root returns the repository's top folder, which must hold the working directory.
func Root() (string, error) { return findRoot() }

var findRoot = sync.OnceValues(func() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for !exists(filepath.Join(dir, "contracts", "foundry.toml")) {
		if dir == filepath.Dir(dir) {
			return "", errors.New("run this from inside the Throne repository")
		}
		dir = filepath.Dir(dir)
	}
	return dir, nil
})

// UserCache returns a folder, shared by all of this user's clones, for things that can be made again.
func UserCache(name string) (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(base, "throne", name)
	return dir, os.MkdirAll(dir, 0o755)
}

// Lock waits until no other process or goroutine holds the lock file at path, and takes it.
//
// Deprecated: use Lock of internal/disk.
func Lock(path string) (unlock func(), err error) { return disk.Lock(path) }

// WriteFile replaces the file at path in one step, so that no reader or crash sees half of it.
//
// Deprecated: use Write of internal/disk.
func WriteFile(path string, data []byte) error { return disk.Write(path, data) }

// Progress tells whoever is waiting that slow work has begun.
func Progress(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "• "+format+"\n", args...)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
