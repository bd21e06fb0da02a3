package assayio

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"throne/internal/disk"
	"throne/wasm/store"
)

// CacheVariable names the environment variable that moves the cache.
const CacheVariable = "THRONE_CACHE"

// Cache returns the store for log cursors: a folder of the user's or, failing that, memory.
func Cache() store.Store {
	if dir := os.Getenv(CacheVariable); dir != "" {
		return folder(dir)
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return folder(filepath.Join(dir, "throne"))
	}
	return new(store.Memory)
}

// folder keeps each value in a file.
type folder string

func (f folder) path(key string) string {
	return filepath.Join(string(f), url.QueryEscape(key)+".json")
}

func (f folder) Get(key string) (string, error) {
	value, err := os.ReadFile(f.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		err = store.ErrNotFound
	}
	return string(value), err
}

func (f folder) Set(key, value string) error { return disk.Write(f.path(key), []byte(value)) }

func (f folder) Delete(key string) error { return os.RemoveAll(f.path(key)) }
