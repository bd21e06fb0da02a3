package bundle

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"text/template"

	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

// hostedSources is wide in connect-src only so that visitors can name their own RPC node; the program asks for
// nothing but what deployment.json names.
const hostedSources = "script-src 'self' 'wasm-unsafe-eval'; " +
	"img-src 'self' data:; manifest-src 'self'; worker-src 'self'; connect-src 'self' https: http://127.0.0.1:* http://localhost:* " +
	"wss://relay.walletconnect.org ws://127.0.0.1:*"

// page fills public/index.html. It carries its style, which spares a request before the first paint.
type page struct {
	Policy, Style, AssetsID   string
	Ahead, Script, Calculator string // file names
	Program                   program
	Programs                  map[string]program // by route
	Home                      string
	Routes, Banners           map[string]string
	Embedded                  *embedded
}

// embedded is what the one-file page also carries, the last two in base64.
type embedded struct{ Script, Program, Icon string }

// prerendered is the output of cmd/prerender.
type prerendered struct {
	Views                views
	FirstReads, Stencils json.RawMessage
}

type views struct {
	Home, Standalone string
	Routes, Banners  map[string]string
	Annex            []string
}

// prerender runs cmd/prerender, unless that very program has run before.
func prerender(ctx context.Context, root string) (p prerendered, err error) {
	const result = "output.json"
	program := filepath.Join(root, ".cache", "prerender")
	unlock, err := disk.Lock(program + ".lock")
	if err != nil {
		return p, err
	}
	defer unlock()
	if _, err := toolchain.OutputAtRoot(ctx, nil, "go", "build", "-buildvcs=false", "-o", program, "./cmd/prerender"); err != nil {
		return p, err
	}
	code, err := os.ReadFile(program)
	if err != nil {
		return p, err
	}
	dir, err := toolchain.Cached("prerender", shortHash(code), func(dir string) error {
		output, err := toolchain.OutputAtRoot(ctx, nil, program)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, result), output, 0o644)
	})
	if err != nil {
		return p, err
	}
	output, err := os.ReadFile(filepath.Join(dir, result))
	if err == nil {
		err = json.Unmarshal(output, &p)
	}
	return p, err
}

// pages returns index.html and the one-file calculator, with and without its program, by name.
func pages(root string, app assets, views views) (map[string][]byte, error) {
	layout, err := template.ParseFiles(filepath.Join(root, "public", "index.html"))
	if err != nil {
		return nil, err
	}

	// The policy travels in a meta tag because a gateway sets no headers of ours.
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + allow(app.style) + "; "
	hosted := page{
		Policy: policy + hostedSources, Style: string(app.style), Ahead: app.aheadName(), Script: app.scriptName(), Calculator: app.calculatorName(),
		Program: app.main, Programs: map[string]program{}, AssetsID: app.id(), Home: views.Home, Routes: views.Routes, Banners: views.Banners,
	}
	for route := range views.Routes {
		hosted.Programs[route] = app.main
	}
	for _, route := range views.Annex {
		hosted.Programs[route] = app.annex
	}
	encode, scripts := base64.StdEncoding.EncodeToString, slices.Concat(app.ahead, app.script)
	calculator := func(program []byte) page {
		return page{
			Policy: policy + "script-src " + allow(scripts) + " 'wasm-unsafe-eval'; img-src data:", Style: string(app.style),
			Home: views.Standalone, Embedded: &embedded{Script: string(scripts), Program: encode(program), Icon: encode(app.icon)},
		}
	}

	files := map[string][]byte{}
	for name, content := range map[string]page{"index.html": hosted, OfflinePage: calculator(app.main.gzipped), app.calculatorName(): calculator(nil)} {
		var out bytes.Buffer
		if err := layout.Execute(&out, content); err != nil {
			return nil, err
		}
		files[name] = out.Bytes()
	}
	return files, nil
}

// allow returns the policy source that admits exactly this inline content.
func allow(content []byte) string {
	sum := sha256.Sum256(content)
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
