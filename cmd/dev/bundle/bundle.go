// Package bundle builds the static site from public/ and cmd/web.
package bundle

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// OfflinePage is the calculator in one file.
const OfflinePage = "throne-offline.html"

// copied are the files of public/ that ship as they are. The service worker keeps the first two.
var copied = []string{"deployment.json", "icon.svg", "icon-192.png", "icon-512.png", "preview.png", "manifest.webmanifest"}

// Build replaces outDir with the site of the repository at root. The same sources give the same bytes.
// It fails if the program is over MaxProgramBytes.
func Build(ctx context.Context, root, outDir string) error {
	return write(ctx, root, outDir, shippingGzip)
}

// Draft is Build with a quick gzip and no budget, for tests and the demo.
func Draft(ctx context.Context, root, outDir string) error {
	return write(ctx, root, outDir, quickGzip)
}

func write(ctx context.Context, root, outDir string, compress compressor) error {
	files, err := assemble(ctx, root, compress)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(outDir); err != nil {
		return err
	}
	if err := os.MkdirAll(outDir, 0o755); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(outDir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func assemble(ctx context.Context, root string, compress compressor) (map[string][]byte, error) {
	public := filepath.Join(root, "public")
	files := map[string][]byte{}
	for _, name := range copied {
		content, err := os.ReadFile(filepath.Join(public, name))
		if err != nil {
			return nil, err
		}
		files[name] = content
	}

	app := assets{icon: files["icon.svg"]}
	module, err := compile(ctx, root, "./cmd/web")
	if err != nil {
		return nil, err
	}
	if app.program, err = compress(ctx, module); err != nil {
		return nil, err
	}
	early, err := prerender(ctx)
	if err != nil {
		return nil, err
	}
	constants := map[string]string{"THRONE_PROGRAM_BYTES": strconv.Itoa(len(app.program)), "THRONE_FIRST_READS": string(early.FirstReads)}
	if app.script, err = pageScript(ctx, root, constants); err != nil {
		return nil, err
	}
	if app.style, err = stylesheet(public); err != nil {
		return nil, err
	}
	files[app.programName()], files[app.scriptName()] = app.program, app.script

	if files["index.html"], files[OfflinePage], err = pages(root, app, early.Views); err != nil {
		return nil, err
	}
	release, err := json.Marshal(map[string]any{
		"id":     releaseID(files),
		"assets": app.id(),
		"files":  append([]string{"./", app.programName(), app.scriptName()}, copied[:2]...),
	})
	if err != nil {
		return nil, err
	}
	files["sw.js"], err = script(map[string]string{"THRONE_RELEASE": string(release)}, filepath.Join(public, "sw.js"))
	return files, err
}

// assets are what a page is made with.
type assets struct{ program, script, style, icon []byte }

// The names carry hashes, so that two releases never mix.
func (a assets) programName() string { return "app." + shortHash(a.program) + ".wasm.gz" }
func (a assets) scriptName() string  { return "app." + shortHash(a.script) + ".js" }

// id lets the service worker tell this release's page from an older one.
func (a assets) id() string { return shortHash(slices.Concat(a.program, a.script, a.style)) }

func shortHash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:6])
}

func releaseID(files map[string][]byte) string {
	var listing []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		listing = fmt.Appendln(listing, name, shortHash(files[name]))
	}
	return shortHash(listing)
}
