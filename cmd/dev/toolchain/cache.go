package toolchain

import (
	"os"
	"path/filepath"
	"time"

	"throne/internal/disk"
)

// cacheLifetime is how long an entry stays after its last use.
const cacheLifetime = 3 * 24 * time.Hour

// Cached returns the folder for key in a cache that all of this user's clones share. If there is none,
// fill writes it; others who want the same key wait. The key must name everything the content depends on.
func Cached(name, key string, fill func(dir string) error) (string, error) {
	base, err := UserCache(name)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(base, key)
	unlock, err := disk.Lock(dir + ".lock")
	if err != nil {
		return "", err
	}
	defer unlock()
	if exists(dir) {
		return dir, os.Chtimes(dir, time.Time{}, time.Now())
	}

	partial, err := os.MkdirTemp(base, "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := fill(partial); err != nil {
		return "", err
	}
	evict(base)
	return dir, os.Rename(partial, dir)
}

// evict does what it can: an entry that stays costs only space.
func evict(base string) {
	entries, _ := os.ReadDir(base)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.IsDir() && time.Since(info.ModTime()) > cacheLifetime {
			os.RemoveAll(filepath.Join(base, entry.Name()))
			os.Remove(filepath.Join(base, entry.Name()+".lock"))
		}
	}
}
