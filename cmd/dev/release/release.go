// Package release writes what is published. The same sources and Go version give the same bytes.
package release

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/ipfs"
	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

// Platforms are those for which the CLI is released.
var Platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

const checksumsName = "SHA256SUMS"

// WriteSite writes a built site to out as an archive, as a CAR file and as the one-file calculator, and returns its CID.
func WriteSite(out string, site fs.FS) (cid string, err error) {
	archive, err := tarGzip(site)
	if err != nil {
		return "", err
	}
	car, cid, err := ipfs.Pack(site)
	if err != nil {
		return "", err
	}
	calculator, err := fs.ReadFile(site, bundle.OfflinePage)
	if err != nil {
		return "", err
	}
	return cid, errors.Join(
		disk.Write(filepath.Join(out, "throne-site.tar.gz"), archive),
		disk.Write(filepath.Join(out, "throne-site.car"), car),
		disk.Write(filepath.Join(out, "throne-site.cid"), []byte(cid+"\n")),
		disk.Write(filepath.Join(out, bundle.OfflinePage), calculator))
}

// tarGzip leaves out times, owners and modes, which differ between machines.
func tarGzip(site fs.FS) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(site, name)
		if err != nil {
			return err
		}
		header := tar.Header{Name: "throne-site/" + name, Mode: 0o644, Size: int64(len(content)), ModTime: time.Unix(0, 0)}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		_, err = archive.Write(content)
		return err
	})
	err = errors.Join(err, archive.Close(), compressor.Close())
	return out.Bytes(), err
}

// WriteCLI builds the CLI for a platform such as "linux/amd64" into out.
func WriteCLI(ctx context.Context, out, platform, version string) error {
	system, processor, _ := strings.Cut(platform, "/")
	name := "throne-" + system + "-" + processor
	if system == "windows" {
		name += ".exe"
	}
	env := []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
	return toolchain.RunAtRoot(ctx, env, "go", "build", "-trimpath", "-buildvcs=false",
		"-ldflags=-s -w -X main.version="+version, "-o", filepath.Join(out, name), "./cmd/throne")
}

// WriteChecksums lists the files of out in the format that sha256sum --check reads, and returns the list.
func WriteChecksums(out string) ([]byte, error) {
	entries, err := os.ReadDir(out)
	if err != nil {
		return nil, err
	}
	var sums []byte
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(out, entry.Name()))
		if err != nil {
			return nil, err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), entry.Name())
	}
	return sums, disk.Write(filepath.Join(out, checksumsName), sums)
}
