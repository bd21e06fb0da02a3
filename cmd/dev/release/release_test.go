package release

import (
	"archive/tar"
	"compress/gzip"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"throne/cmd/dev/bundle"
	"throne/internal/testkit"
)

func write(t *testing.T, mode fs.FileMode, modified time.Time) (out, sums string) {
	out = t.TempDir()
	_, err := WriteSite(out, fstest.MapFS{
		"index.html":       {Data: []byte("page"), Mode: mode, ModTime: modified},
		bundle.OfflinePage: {Data: []byte("abc"), Mode: mode, ModTime: modified},
	})
	testkit.Check(t, err)
	list, err := WriteChecksums(out)
	testkit.Check(t, err)
	return out, string(list)
}

func TestTheBytesDependOnContentAlone(t *testing.T) {
	_, first := write(t, 0o600, time.Unix(1, 0))
	_, second := write(t, 0o755, time.Unix(2e9, 0))
	if first != second {
		t.Errorf("times or modes show in a release:\n%s\n%s", first, second)
	}
	const abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  " + bundle.OfflinePage + "\n"
	if !strings.Contains(first, abc) || strings.Count(first, "\n") != 4 {
		t.Errorf("the checksums are:\n%s", first)
	}
}

func TestTheArchiveHoldsTheSiteInOneFolder(t *testing.T) {
	out, _ := write(t, 0o644, time.Time{})
	file, err := os.Open(filepath.Join(out, "throne-site.tar.gz"))
	testkit.Check(t, err)
	defer file.Close()
	inflated, err := gzip.NewReader(file)
	testkit.Check(t, err)

	got, archive := map[string]string{}, tar.NewReader(inflated)
	for header, err := archive.Next(); err != io.EOF; header, err = archive.Next() {
		testkit.Check(t, err)
		content, err := io.ReadAll(archive)
		testkit.Check(t, err)
		got[header.Name] = string(content)
	}
	if want := (map[string]string{"throne-site/index.html": "page", "throne-site/" + bundle.OfflinePage: "abc"}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
