package disk

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"throne/internal/testkit"
)

func TestWriteKeepsALinkAndItsTargetsMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "new", "state"), filepath.Join(dir, "link")
	testkit.Check(t, Write(target, []byte("old")))
	testkit.Check(t, os.Chmod(target, 0o600))
	testkit.Check(t, os.Symlink(target, link))
	testkit.Check(t, Write(link, []byte("new")))

	content, mode := testkit.Must(os.ReadFile(target))(t), testkit.Must(os.Stat(target))(t).Mode()
	if files := testkit.Must(os.ReadDir(filepath.Dir(target)))(t); string(content) != "new" || mode != 0o600 || len(files) != 1 {
		t.Errorf("it holds %q with the mode %v, among %v", content, mode, files)
	}
	if err := Write(dir, nil); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("writing over a folder gave %v", err)
	}
}

func TestUpdatesUnderALockAreNotLost(t *testing.T) {
	const writers = 8
	path := filepath.Join(t.TempDir(), "tally")
	testkit.Check(t, Write(path, nil))
	var all sync.WaitGroup
	for range writers {
		all.Go(func() {
			unlock, err := Lock(path + ".lock")
			if err != nil {
				t.Error(err)
				return
			}
			defer unlock()
			tally, _ := os.ReadFile(path)
			_ = Write(path, append(tally, '|')) // the count below shows a failure
		})
	}
	all.Wait()
	if tally := testkit.Must(os.ReadFile(path))(t); len(tally) != writers {
		t.Errorf("%d of %d updates were kept", len(tally), writers)
	}
}
