package bundle

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"path/filepath"
	"text/template"
)

// The policy travels in a meta tag because a gateway sets no headers of ours. connect-src is wide only so
// that visitors can name their own RPC node; the program asks for nothing but what deployment.json names.
const (
	basePolicy   = "default-src 'none'; base-uri 'none'; form-action 'none'; "
	hostedPolicy = basePolicy + "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; " +
		"manifest-src 'self'; worker-src 'self'; connect-src 'self' https: http://127.0.0.1:* http://localhost:*"
)

// page fills public/index.html.
type page struct {
	Policy                 string
	Style, Script, Program string
	Home                   string
	Routes, Banners        map[string]string
	Inline                 *inline
}

// inline is the content of the one-file page.
type inline struct{ Style, Script, Program, Icon string }

// prerendered is the output of cmd/prerender.
type prerendered struct {
	Views      views
	FirstReads json.RawMessage
}

type views struct {
	Home, Standalone string
	Routes, Banners  map[string]string
}

func prerender(ctx context.Context, root string) (p prerendered, err error) {
	output, err := goCommand(ctx, root, nil, "run", "./cmd/prerender")
	if err == nil {
		err = json.Unmarshal(output, &p)
	}
	return p, err
}

// pages returns index.html and the one-file calculator.
func pages(root string, app assets, views views) (hosted, offline []byte, err error) {
	layout, err := template.ParseFiles(filepath.Join(root, "public", "index.html"))
	if err != nil {
		return nil, nil, err
	}

	var index, single bytes.Buffer
	err = layout.Execute(&index, page{
		Policy: hostedPolicy, Style: app.styleName(), Script: app.scriptName(), Program: app.programName(),
		Home: views.Home, Routes: views.Routes, Banners: views.Banners,
	})
	if err != nil {
		return nil, nil, err
	}
	encode := base64.StdEncoding.EncodeToString
	err = layout.Execute(&single, page{
		Policy: basePolicy + "script-src " + allow(app.script) + " 'wasm-unsafe-eval'; style-src " + allow(app.style) + "; img-src data:",
		Home:   views.Standalone,
		Inline: &inline{Style: string(app.style), Script: string(app.script), Program: encode(app.program), Icon: encode(app.icon)},
	})
	return index.Bytes(), single.Bytes(), err
}

// allow returns the policy source that admits exactly this inline content.
func allow(content []byte) string {
	sum := sha256.Sum256(content)
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
