package bundle

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"throne/cmd/dev/toolchain"
	"throne/internal/testkit"
)

func TestTheManualHasEveryPageAndNoDeadLink(t *testing.T) {
	root := testkit.Must(toolchain.Root())(t)
	page := string(testkit.Must(manual(root))(t))
	if strings.Contains(page, "&lt;&lt;&lt;&lt;&lt;&lt;&lt;") {
		t.Error("a page has a merge conflict left in it")
	}
	var targets []string
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(root, "docs", "*.md")))(t) {
		targets = append(targets, strings.TrimSuffix(filepath.Base(path), ".md"))
	}
	for _, link := range regexp.MustCompile(`href="#([^"]*)"`).FindAllStringSubmatch(page, -1) {
		targets = append(targets, link[1])
	}
	if !slices.Contains(targets, "network.verifying-figures") {
		t.Error("a link from one page to a section of another was lost")
	}
	for _, target := range targets {
		if !strings.Contains(page, `id="`+target+`"`) {
			t.Errorf("the manual has no %q: mend the link, or list the page in the README's table", target)
		}
	}
}

func TestTheSourceHoldsOnlyWhatWasCommitted(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"main.go", "key.json"} {
		testkit.Check(t, os.WriteFile(filepath.Join(dir, name), []byte(name), 0o644))
	}
	for _, args := range []string{"init", "add main.go", "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -m first"} {
		testkit.Must(toolchain.Output(toolchain.Command(t.Context(), dir, "git", strings.Fields(args)...)))(t)
	}
	archive := tar.NewReader(testkit.Must(gzip.NewReader(bytes.NewReader(testkit.Must(source(t.Context(), dir))(t))))(t))
	var files []string
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		if header.Typeflag == tar.TypeReg {
			files = append(files, header.Name)
		}
	}
	if !slices.Equal(files, []string{"throne/main.go"}) {
		t.Errorf("the archive holds %v", files)
	}
}
