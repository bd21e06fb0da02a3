// Package store keeps small values between visits.
//
// Browser storage may be absent, full or written by another site on the same gateway, so every
// operation can fail and whatever is read back is untrusted input.
package store

import (
	"errors"
	"sync"
)

// ErrNotFound reports that a key has no value.
var ErrNotFound = errors.New("nothing is stored under this key")

// Store maps keys to text.
type Store interface {
	// Get returns ErrNotFound for a key without a value.
	Get(key string) (string, error)
	Set(key, value string) error
	Delete(key string) error
}

// Memory is a Store that lasts as long as the program. Its zero value is ready to use.
type Memory struct {
	mu     sync.Mutex
	values map[string]string
}

// Get implements Store.
func (m *Memory) Get(key string) (string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	value, ok := m.values[key]
	if !ok {
		return "", ErrNotFound
	}
	return value, nil
}

// Set implements Store.
func (m *Memory) Set(key, value string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil {
		m.values = map[string]string{}
	}
	m.values[key] = value
	return nil
}

// Delete implements Store.
func (m *Memory) Delete(key string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.values, key)
	return nil
}
