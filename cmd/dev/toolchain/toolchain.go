// Package toolchain finds, installs and runs the tools that build this repository.
// Several processes may use it at once, as parallel test packages do.
package toolchain

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"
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
func Lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o644)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		file.Close()
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return func() { file.Close() }, nil
}

// WriteFile replaces the file at path in one step, so that no reader or crash sees half of it.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(0o644), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

// Progress tells whoever is waiting that slow work has begun.
func Progress(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "• "+format+"\n", args...)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
