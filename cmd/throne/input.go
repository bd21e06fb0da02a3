package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText reads a file, or standard input for "-", in UTF-8 or, as PowerShell saves redirected output, UTF-16.
func readText(cmd *cobra.Command, path string, limit int) ([]byte, error) {
	return untilInterrupted(cmd.Context(), func() ([]byte, error) {
		in := cmd.InOrStdin()
		if path != "-" {
			file, err := os.Open(path)
			if err != nil {
				return nil, err
			}
			defer file.Close()
			in = file
		}
		data, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
		if len(data) > limit {
			return nil, fmt.Errorf("%s is larger than the limit of %d KiB", path, limit>>10)
		}
		return data, err
	})
}

// readPicture reads far past the contract's limit, so that an error can give the size.
func readPicture(path string) (string, error) {
	const limit = 16 << 20
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if len(data) > limit {
		return "", fmt.Errorf("%s is over %d MiB: make it smaller", path, limit>>20)
	}
	return string(data), err
}
