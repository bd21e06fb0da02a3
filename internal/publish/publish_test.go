package publish

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"throne/internal/testkit"
	"throne/wasm/chain"
)

const sample = "../../test/formats/testdata/v1/deployment.json"

func builtSite(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{"index.html", pictureName} {
		testkit.Check(t, os.WriteFile(filepath.Join(dir, name), read(t, "../../public", name), 0o644))
	}
	return dir
}

func read(t *testing.T, path ...string) []byte {
	return testkit.Must(os.ReadFile(filepath.Join(path...)))(t)
}

type deadNode struct{}

func (deadNode) Read(context.Context, *chain.Batch) (chain.Head, error) {
	return chain.Head{}, errors.New("no answer")
}

func TestOnlyPreviewsNeedTheChain(t *testing.T) {
	dir := builtSite(t)
	testkit.Must(testkit.Must(NewTarget(sample, ""))(t).Apply(t.Context(), deadNode{}, dir))(t)
	if !bytes.Equal(read(t, dir, "deployment.json"), read(t, sample)) {
		t.Error("the deployment was not published as it is")
	}
	_, err := testkit.Must(NewTarget(sample, "https://throne.example"))(t).Apply(t.Context(), deadNode{}, dir)
	if err == nil || !strings.Contains(err.Error(), "without --site-url") {
		t.Errorf("a failed read gave %v", err)
	}
}

func TestTheSiteURLIsAFolder(t *testing.T) {
	for _, typed := range []string{"https://a.example/x", " https://a.example/x/ ", "https://a.example/x/index.html", "https://a.example/x/#/t/GOLD"} {
		if target, err := NewTarget(sample, typed); target.siteURL != "https://a.example/x/" {
			t.Errorf("%q became %q (%v)", typed, target.siteURL, err)
		}
	}
	for _, typed := range []string{"a.example", "ipfs://cid", "https://me:secret@a.example"} {
		if _, err := NewTarget(sample, typed); err == nil {
			t.Errorf("%q was accepted", typed)
		}
	}
}

func TestAPreviewKeepsANameAsTextAndFitsTheLongestSymbol(t *testing.T) {
	dir, symbol := builtSite(t), strings.Repeat("W", 16)
	testkit.Check(t, writePreviews(t.Context(), dir, "https://a.example/", []ticker{{symbol, `"><script>`}}))
	page := string(read(t, dir, "t", symbol, "index.html"))
	if !strings.Contains(page, ` · &#34;&gt;&lt;script&gt;">`) || !strings.Contains(page, `"https://a.example/t/`+symbol+`/preview.png"`) {
		t.Error(page)
	}
	picture := testkit.Must(png.Decode(bytes.NewReader(read(t, dir, "t", symbol, pictureName))))(t)
	rightmost := 0
	for x := range picture.Bounds().Dx() {
		for y := titleArea.Min.Y; y < titleArea.Max.Y; y++ {
			if picture.At(x, y) != picture.At(0, 0) {
				rightmost = x
			}
		}
	}
	if rightmost > titleArea.Max.X || rightmost < titleArea.Max.X-50 {
		t.Errorf("the title ends at %d", rightmost)
	}
}
