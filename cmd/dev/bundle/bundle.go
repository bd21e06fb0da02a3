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

	"golang.org/x/sync/errgroup"

	"throne/cmd/dev/toolchain"
)

// OfflinePage is the calculator in one file.
const OfflinePage = "throne-offline.html"

// safeManifest is the name under which a Safe looks for an app's manifest.
const safeManifest = "manifest.json"

// copied are the files of public/ that ship as they are. The service worker keeps the first two.
var copied = []string{"deployment.json", "icon.svg", "icon-192.png", "icon-512.png", "preview.png", "forward.js", "manifest.webmanifest"}

// Build replaces outDir with the site of the repository at root. The same sources give the same bytes.
// It fails if a program is over MaxProgramBytes.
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
	files[safeManifest] = files["manifest.webmanifest"]

	app := assets{icon: files["icon.svg"]}
	var early prerendered
	steps, stepCtx := errgroup.WithContext(ctx)
	steps.Go(func() error { return app.main.build(stepCtx, root, mainProgram, compress) })
	steps.Go(func() error { return app.annex.build(stepCtx, root, annexProgram, compress) })
	steps.Go(func() (err error) { early, err = prerender(stepCtx, root); return err })
	var remote, licences []byte
	steps.Go(func() (err error) { remote, licences, err = walletConnect(stepCtx); return err })
	err := steps.Wait()
	if err != nil {
		return nil, err
	}
	// The service worker is not told of this script, so that nobody downloads it unasked.
	remoteName := "app." + shortHash(remote) + ".walletconnect.js"
	files[remoteName], files[walletConnectLicences] = remote, licences
	if app.ahead, err = aheadScript(public, early.FirstReads); err != nil {
		return nil, err
	}
	constants := map[string]string{"THRONE_STENCILS": string(early.Stencils), "THRONE_WALLETCONNECT": strconv.Quote(remoteName)}
	if app.script, err = pageScript(ctx, root, constants); err != nil {
		return nil, err
	}
	if app.style, err = stylesheet(public); err != nil {
		return nil, err
	}
	files[app.main.File], files[app.annex.File] = app.main.gzipped, app.annex.gzipped
	files[app.aheadName()], files[app.scriptName()] = app.ahead, app.script

	filled, err := pages(root, app, early.Views)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, filled)
	release, err := json.Marshal(map[string]any{
		"id":     releaseID(files),
		"assets": app.id(),
		"files":  append([]string{"./", app.main.File, app.annex.File, app.aheadName(), app.scriptName(), app.calculatorName()}, copied[:2]...),
	})
	if err != nil {
		return nil, err
	}
	if files["sw.js"], err = script(map[string]string{"THRONE_RELEASE": string(release)}, filepath.Join(public, "sw.js")); err != nil {
		return nil, err
	}

	// These come after the release's id, so that a commit which changes only them makes no visitor download the rest again.
	if archive, err := source(ctx, root); err == nil {
		files[sourceArchive] = archive
	} else {
		toolchain.Progress("Warning: the site lacks %s, which its footer links to. Build it in a git clone: %v", sourceArchive, err)
	}
	files[manualPage], err = manual(root)
	return files, err
}

// assets are what a page is made with.
type assets struct {
	main, annex                program
	ahead, script, style, icon []byte
}

// The names carry hashes, so that two releases never mix.
func (a assets) scriptName() string { return "app." + shortHash(a.script) + ".js" }
func (a assets) aheadName() string  { return "app." + shortHash(a.ahead) + ".ahead.js" }

// calculatorName is the one-file calculator without its program, which public/save.js puts in.
func (a assets) calculatorName() string { return "app." + a.id() + ".html" }

// id lets the service worker tell this release's page from an older one.
func (a assets) id() string {
	return shortHash(slices.Concat(a.main.gzipped, a.annex.gzipped, a.ahead, a.script, a.style))
}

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
