package store

import (
	"encoding/json"
	"errors"
	"fmt"
)

// MaxValueSize is the longest text, in bytes, that Save writes and Load reads.
const MaxValueSize = 1 << 20

// Reasons why Load refuses a stored value, or Save a new one.
var (
	ErrCorrupt  = errors.New("the stored value is damaged")
	ErrVersion  = errors.New("the stored value is from another version of this site")
	ErrTooLarge = errors.New("the value is larger than the 1 MiB that may be stored")
)

type envelope struct {
	Version int             `json:"version"`
	Value   json.RawMessage `json:"value"`
}

// Save stores value as {"version": version, "value": …}.
func Save(s Store, key string, version int, value any) error {
	encoded, err := json.Marshal(value)
	if err == nil {
		encoded, err = json.Marshal(envelope{version, encoded})
	}
	if err != nil {
		return fmt.Errorf("encode %s: %w", key, err)
	}
	if len(encoded) > MaxValueSize {
		return ErrTooLarge
	}
	return s.Set(key, string(encoded))
}

// Load reads into the pointer target what Save stored with the same version. After an error the
// target may be partly filled and must not be used.
func Load(s Store, key string, version int, target any) error {
	text, err := s.Get(key)
	if err != nil {
		return err
	}
	if len(text) > MaxValueSize {
		return ErrTooLarge
	}
	var stored envelope
	if json.Unmarshal([]byte(text), &stored) != nil || stored.Version == 0 {
		return ErrCorrupt
	}
	if stored.Version != version {
		return ErrVersion
	}
	if json.Unmarshal(stored.Value, target) != nil {
		return ErrCorrupt
	}
	return nil
}
