package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"throne/internal/disk"
)

const golangciLint = "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0"

// Chromium returns the browser that $CHROMIUM names, or one on PATH, and otherwise installs it.
func Chromium(ctx context.Context) (string, error) {
	return systemProgram(ctx, "CHROMIUM", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
		"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
}

// ShellCheck returns the program that $SHELLCHECK names, or the one on PATH, and otherwise installs it.
func ShellCheck(ctx context.Context) (string, error) {
	return systemProgram(ctx, "SHELLCHECK", "shellcheck")
}

// InstallCurl installs curl unless it is on PATH, where the manual's examples look for it.
func InstallCurl(ctx context.Context) error {
	if _, err := exec.LookPath("curl"); err == nil {
		return nil
	}
	if err := aptInstall(ctx, "curl"); err != nil {
		return fmt.Errorf("curl is needed on PATH (tried apt-get: %w)", err)
	}
	return nil
}

// systemProgram looks under each of the names. The first is also its Debian package's.
func systemProgram(ctx context.Context, variable string, names ...string) (string, error) {
	if chosen := os.Getenv(variable); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fmt.Errorf("$%s: %w", variable, err)
		}
		return path, nil
	}
	locks, err := UserCache("locks")
	if err != nil {
		return "", err
	}
	unlock, err := disk.Lock(filepath.Join(locks, "apt"))
	if err != nil {
		return "", err
	}
	defer unlock()

	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	if err := aptInstall(ctx, names[0]); err != nil {
		return "", fmt.Errorf("%s is needed: install it, or set %s to its path (tried apt-get: %w)", names[0], variable, err)
	}
	return exec.LookPath(names[0])
}

func aptInstall(ctx context.Context, pkg string) error {
	apt, err := exec.LookPath("apt-get")
	if err != nil {
		return err
	}
	Progress("Installing %s with apt-get", pkg)
	for _, args := range [][]string{{"update"}, {"install", "--yes", "--no-install-recommends", pkg}} {
		cmd := Command(ctx, "", apt, args...)
		if os.Geteuid() != 0 {
			cmd = Command(ctx, "", "sudo", append([]string{"--non-interactive", apt}, args...)...)
		}
		cmd.Env = append(os.Environ(), "DEBIAN_FRONTEND=noninteractive")
		if _, err := Output(cmd); err != nil {
			return err
		}
	}
	return nil
}

// GolangciLint returns the pinned linter. It is built once, outside go.mod, which its dependencies would swamp.
func GolangciLint(ctx context.Context) (string, error) {
	dir, err := UserCache(filepath.Base(golangciLint))
	if err != nil {
		return "", err
	}
	unlock, err := disk.Lock(filepath.Join(dir, "lock"))
	if err != nil {
		return "", err
	}
	defer unlock()

	binary := filepath.Join(dir, "golangci-lint")
	if exists(binary) {
		return binary, nil
	}
	Progress("Building %s, which takes a few minutes the first time", filepath.Base(golangciLint))
	cmd := Command(ctx, dir, "go", "install", golangciLint)
	// It can only read code for the Go version that built it.
	cmd.Env = append(os.Environ(), "GOBIN="+dir, "GOTOOLCHAIN="+runtime.Version())
	_, err = Output(cmd)
	return binary, err
}
