// Package atomicfile replaces files whole.
package atomicfile

import "throne/internal/disk"

// Write makes path hold data, so that a reader or a crash sees either the old content or the new.
//
// Deprecated: use Write of internal/disk.
func Write(path string, data []byte) error { return disk.Write(path, data) }
