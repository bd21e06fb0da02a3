package toolchain

import (
	"os"
	"path/filepath"
	"testing"

	"throne/internal/disk"
)

func TestAForgeCacheFromAnotherCloneIsAdopted(t *testing.T) {
	const theirs = `{"files":{"b":1,"a":2},"paths":{"artifacts":"/other/out","build_infos":"/other/out/build-info","sources":"src"}}`
	const want = `{"files":{"b":1,"a":2},"paths":{"artifacts":"/our/out","build_infos":"/our/out/build-info","sources":"src"}}`
	from, to := t.TempDir(), t.TempDir()
	if err := disk.Write(filepath.Join(from, forgeCacheFile), []byte(theirs)); err != nil {
		t.Fatal(err)
	}
	if err := copyForgeCache(to, from, "/our/out"); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(filepath.Join(to, forgeCacheFile)); string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
