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
	"github.com/go-rod/rod/lib/launcher"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/toolchain"
)

var (
	repoRoot string
	siteDir  string
	chromium *rod.Browser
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

	binary, err := toolchain.Chromium(ctx)
	if err != nil {
		return 0, err
	}
	process := launcher.New().Bin(binary).Leakless(false).NoSandbox(os.Geteuid() == 0).
		UserDataDir(filepath.Join(scratch, "profile")).
		Set("hide-scrollbars").Set("disable-gpu").Set("disable-quic").Set("disable-component-update").
		Append("disable-features", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"). // each new tab would load them
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
	address, err := process.Launch()
	if err != nil {
		return 0, err
	}
	defer process.Cleanup()
	chromium = rod.New().ControlURL(address).NoDefaultDevice()
	if err := chromium.Connect(); err != nil {
		process.Kill()
		return 0, err
	}
	defer chromium.Close()
	return m.Run(), nil
}

// must ends the test on an error, and returns the value otherwise: must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
