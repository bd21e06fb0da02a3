package ipfs

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func pattern(size int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(i % 251)
	}
	return data
}

// The known answers are Kubo 0.40.1's, for these files: ipfs init --profile unixfs-v1-2025, ipfs add -r, ipfs dag export.
func TestPackAgreesWithKubo(t *testing.T) {
	const wantRoot, wantSize, wantBlocks = "bafybeidqnaqpdbg2n3xxal3pljbpk4ftohuz2lcc3yn6wry54rn7pr6c4m", 2_098_107, 9
	car, root, err := Pack(fstest.MapFS{
		"index.html":       {Data: []byte("<h1>Throne</h1>\n")},
		"Copy.html":        {Data: []byte("<h1>Throne</h1>\n")},
		"empty":            {},
		".hidden":          {Data: []byte("x")},
		"one-chunk":        {Data: pattern(chunkSize)},
		"sub/three-chunks": {Data: pattern(2*chunkSize + 1)},
		"sub/é.txt":        {Data: []byte("accent")},
	})
	if err != nil || root != wantRoot || len(car) != wantSize {
		t.Fatalf("got %s in %d bytes, %v; want %s in %d", root, len(car), err, wantRoot, wantSize)
	}

	next := func() (section []byte) {
		size, read := binary.Uvarint(car)
		section, car = car[read:][:size], car[read:][size:]
		return section
	}
	header := next()
	blocks, last := 0, cid{}
	for ; len(car) > 0; blocks++ {
		section := next()
		last = cid(section)
		if hash := sha256.Sum256(section[len(last):]); !bytes.HasSuffix(last[:], hash[:]) {
			t.Errorf("the block %s has other content", last)
		}
	}
	if blocks != wantBlocks || last.String() != root || !bytes.Contains(header, last[:]) {
		t.Errorf("%d blocks end with %s, under the header %x", blocks, last, header)
	}
}

func TestPackRefusesAFolderThatKuboWouldShard(t *testing.T) {
	folder := fstest.MapFS{}
	for i := range 1100 {
		folder[fmt.Sprintf("%0200d", i)] = &fstest.MapFile{}
	}
	if _, _, err := Pack(folder); err == nil || !strings.Contains(err.Error(), "too many entries") {
		t.Errorf("got %v", err)
	}
}
