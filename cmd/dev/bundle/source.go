package bundle

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"

	"throne/cmd/dev/toolchain"
)

// source returns the commit that is checked out. Taking it from git keeps stray files, such as keys, out of a published site.
func source(ctx context.Context, root string) ([]byte, error) {
	archive, err := toolchain.Output(toolchain.Command(ctx, root, "git", "archive", "--format=tar", "--prefix=throne/", "HEAD"))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out) // git's own gzip differs between its versions
	_, err = compressor.Write(archive)
	err = errors.Join(err, compressor.Close())
	return out.Bytes(), err
}
