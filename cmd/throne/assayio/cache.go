package assayio

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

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

func (f folder) Set(key, value string) error { return replace(f.path(key), []byte(value)) }

func (f folder) Delete(key string) error { return os.RemoveAll(f.path(key)) }

// replace makes path hold data, so that a reader or a crash sees either the old content or the new.
func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return errors.New(path + " is not a regular file")
		}
		mode = old.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
