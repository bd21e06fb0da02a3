//go:build js

package browser

import (
	"errors"

	"github.com/hack-pad/safejs"

	"throne/wasm/store"
)

// storagePrefix keeps our keys apart from those of other sites on a shared gateway origin.
const storagePrefix = "throne."

var errNoStorage = errors.New("this browser's storage is blocked or full")

// Storage is a store.Store on localStorage.
type Storage struct{}

// Get implements store.Store.
func (s Storage) Get(key string) (string, error) {
	value, err := s.call("getItem", storagePrefix+key)
	if err != nil {
		return "", err
	}
	if value.IsNull() {
		return "", store.ErrNotFound
	}
	return value.String()
}

// Set implements store.Store.
func (s Storage) Set(key, value string) error {
	_, err := s.call("setItem", storagePrefix+key, value)
	return err
}

// Delete implements store.Store.
func (s Storage) Delete(key string) error {
	_, err := s.call("removeItem", storagePrefix+key)
	return err
}

func (Storage) call(method string, args ...any) (safejs.Value, error) {
	value, err := global("localStorage")
	if err == nil {
		value, err = value.Call(method, args...)
	}
	if err != nil {
		return value, errNoStorage
	}
	return value, nil
}
