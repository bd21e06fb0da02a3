package disk

import (
	"bytes"
	"encoding/json"
	"os"
)

// WriteJSON is Write for a value, which it indents for people to read.
func WriteJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return Write(path, append(data, '\n'))
}

// ReadJSON reads what WriteJSON wrote, even once an editor has put a byte order mark before it.
func ReadJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), value)
}
