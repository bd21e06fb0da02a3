// Package publish fits a built site to where it will stand: an operator's deployment, and previews for chat apps.
package publish

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"

	"throne/internal/disk"
	"throne/internal/weburl"
	"throne/wasm/chain"
	"throne/wasm/deployment"
)

// A Target is where a site will be published.
type Target struct {
	Deployment deployment.File

	content []byte
	siteURL string // with its last "/", or empty
}

// NewTarget checks an operator's choices, so that a mistake shows before the build. siteURL may be empty.
func NewTarget(deploymentPath, siteURL string) (t Target, err error) {
	if t.content, err = os.ReadFile(deploymentPath); err != nil {
		return Target{}, err
	}
	if t.Deployment, err = deployment.Parse(t.content); err != nil {
		return Target{}, fmt.Errorf("%s: %w", deploymentPath, err)
	}
	if siteURL = strings.TrimSpace(siteURL); siteURL == "" {
		return t, nil
	}
	site := weburl.Split(siteURL)
	if !site.IsWeb() || site.User != "" {
		return Target{}, errors.New("--site-url must be the site's public address, such as https://throne.example/")
	}
	site.Path = strings.TrimSuffix(strings.TrimSuffix(site.Path, "/index.html"), "/") + "/"
	site.Query, site.Fragment = "", ""
	t.siteURL = site.String()
	return t, nil
}

// Apply fits the site in dir to the target, and returns how many tickers got a preview. Only that reads the chain.
func (t Target) Apply(ctx context.Context, r chain.Reader, dir string) (previews int, err error) {
	if err := disk.Write(filepath.Join(dir, "deployment.json"), t.content); err != nil || t.siteURL == "" {
		return 0, err
	}
	if err := t.makeImageAbsolute(filepath.Join(dir, "index.html")); err != nil || !t.Deployment.HasThrone() {
		return 0, err
	}
	tickers, err := readTickers(ctx, r, &t.Deployment)
	if err != nil {
		return 0, fmt.Errorf("the previews need the list of tickers; try again, or build without --site-url: %w", err)
	}
	return len(tickers), writePreviews(ctx, dir, t.siteURL, tickers)
}

func (t Target) makeImageAbsolute(page string) error {
	const tag = `<meta property="og:image" content="`
	content, err := os.ReadFile(page)
	before, after, found := bytes.Cut(content, []byte(tag))
	if !found {
		return cmp.Or(err, errors.New(page+" names no preview image"))
	}
	return disk.Write(page, fmt.Append(nil, string(before), tag, html.EscapeString(t.siteURL), string(after)))
}
