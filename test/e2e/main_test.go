// Package e2e drives the built site in a real Chromium, against a real local chain.
//
// Set THRONE_SCREENSHOTS to a folder to keep the screenshots that the tests take, and THRONE_PATIENCE
// (such as 10s) to give up sooner on what never appears.
package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-rod/rod"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/toolchain"
	"throne/internal/testkit/chromium"
)

var (
	repoRoot      string
	siteDir       string
	sharedBrowser *rod.Browser
)

func TestMain(m *testing.M) {
	code, err := run(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func run(m *testing.M) (code int, err error) {
	ctx := context.Background()
	if repoRoot, err = toolchain.Root(); err != nil {
		return 0, err
	}
	scratch, err := os.MkdirTemp("", "throne-e2e")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	siteDir = filepath.Join(scratch, "site")
	if err := bundle.Draft(ctx, repoRoot, siteDir); err != nil {
		return 0, err
	}

	var stop func()
	if sharedBrowser, stop, err = chromium.Start(ctx); err != nil {
		return 0, err
	}
	defer stop()
	return m.Run(), nil
}
