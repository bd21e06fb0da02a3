package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Lock waits until no other process or goroutine holds the lock file at path, and takes it.
func Lock(path string) (unlock func(), err error) { return take(path, (*flock.Flock).Lock) }

func take(path string, acquire func(*flock.Flock) error) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	if err := acquire(lock); err != nil {
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return func() { _ = lock.Close() }, nil
}

// ErrLocked is TryLock's answer while another holds the lock.
var ErrLocked = errors.New("another process holds its lock")

// TryLock is Lock without the wait.
func TryLock(path string) (unlock func(), err error) {
	return take(path, func(lock *flock.Flock) error {
		if taken, err := lock.TryLock(); taken || err != nil {
			return err
		}
		return ErrLocked
	})
}
