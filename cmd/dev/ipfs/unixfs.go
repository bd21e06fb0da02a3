// Package ipfs packs a folder into a CAR file with the CID that Kubo's unixfs-v1-2025 profile gives it.
package ipfs

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// The profile's limits. Past the last two it builds deeper trees, which no site of ours needs.
const (
	chunkSize        = 1 << 20
	maxChunks        = 1024
	maxDirectorySize = 256 << 10
)

const (
	codecRaw   = 0x55
	codecDagPB = 0x70

	typeDirectory = 1
	typeFile      = 2
)

// A cid is a version 1 content identifier with a SHA-256 hash.
type cid [36]byte

func (c cid) String() string {
	return "b" + strings.ToLower(base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(c[:]))
}

// A link points at a tree of blocks.
type link struct {
	cid  cid
	size uint64 // of all its blocks
}

type builder struct {
	seen     map[cid]bool
	sections []byte // of the CAR file
}

// Pack returns a folder as a CAR (version 1) and its root's CID. Hidden files are left out.
func Pack(folder fs.FS) (car []byte, root string, err error) {
	b := builder{seen: map[cid]bool{}}
	top, err := b.directory(folder, ".")
	if err != nil {
		return nil, "", err
	}
	// DAG-CBOR for {"roots": [top], "version": 1}.
	header := slices.Concat([]byte("\xa2\x65roots\x81\xd8\x2a\x58\x25\x00"), top.cid[:], []byte("\x67version\x01"))
	return append(appendSized(nil, header), b.sections...), top.cid.String(), nil
}

func (b *builder) directory(folder fs.FS, dir string) (link, error) {
	entries, err := fs.ReadDir(folder, dir) // sorted by name, as links must be
	if err != nil {
		return link{}, err
	}
	var node []byte
	var below uint64
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		add := b.file
		if entry.IsDir() {
			add = b.directory
		}
		child, err := add(folder, path.Join(dir, entry.Name()))
		if err != nil {
			return link{}, err
		}
		node, below = appendLink(node, entry.Name(), child), below+child.size
	}
	node = appendBytes(node, 1, appendNumber(nil, 1, typeDirectory))
	if len(node) > maxDirectorySize {
		return link{}, fmt.Errorf("%s has too many entries for one block of %d KiB", dir, maxDirectorySize>>10)
	}
	return b.block(codecDagPB, node, below), nil
}

func (b *builder) file(folder fs.FS, name string) (link, error) {
	content, err := fs.ReadFile(folder, name)
	switch {
	case err != nil:
		return link{}, err
	case len(content) <= chunkSize:
		return b.block(codecRaw, content, 0), nil
	case len(content) > maxChunks*chunkSize:
		return link{}, fmt.Errorf("%s is larger than the limit of 1 GiB", name)
	}
	size := uint64(len(content))
	var node []byte
	data := appendNumber(appendNumber(nil, 1, typeFile), 3, size)
	for chunk := range slices.Chunk(content, chunkSize) {
		node = appendLink(node, "", b.block(codecRaw, chunk, 0))
		data = appendNumber(data, 4, uint64(len(chunk)))
	}
	return b.block(codecDagPB, appendBytes(node, 1, data), size), nil
}

func (b *builder) block(codec byte, content []byte, below uint64) link {
	hash := sha256.Sum256(content)
	id := cid(append([]byte{1, codec, 0x12, sha256.Size}, hash[:]...))
	if !b.seen[id] {
		b.seen[id] = true
		b.sections = appendSized(b.sections, slices.Concat(id[:], content))
	}
	return link{id, below + uint64(len(content))}
}

// What follows is as much of Protocol Buffers as DAG-PB and UnixFS use.

func appendLink(node []byte, name string, to link) []byte {
	fields := appendBytes(appendBytes(nil, 1, to.cid[:]), 2, []byte(name))
	return appendBytes(node, 2, appendNumber(fields, 3, to.size))
}

func appendNumber(message []byte, field byte, value uint64) []byte {
	return binary.AppendUvarint(append(message, field<<3), value)
}

func appendBytes(message []byte, field byte, value []byte) []byte {
	return appendSized(append(message, field<<3|2), value)
}

func appendSized(to, value []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(value))), value...)
}
