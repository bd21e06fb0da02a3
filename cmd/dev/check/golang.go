package check

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"throne/cmd/dev/internal/promise"
	"throne/cmd/dev/toolchain"
)

const (
	browserPackages = "./test/e2e/..."
	testTimeout     = "-timeout=20m"
)

var (
	wasmEnv = []string{"GOOS=js", "GOARCH=wasm"}
	// wasmPackages are those that ship in the browser.
	wasmPackages = []string{"./wasm/...", "./ui/...", "./cmd/web/..."}
)

func goFormat(ctx context.Context) error {
	files, err := sourceFiles(".go")
	if err != nil {
		return err
	}
	goroot, err := goOutput(ctx, nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	unformatted, err := toolchain.OutputAtRoot(ctx, nil, filepath.Join(goroot[0], "bin", "gofmt"), append([]string{"-l"}, files...)...)
	if err == nil && len(unformatted) > 0 {
		err = errors.New("run gofmt -w " + strings.Join(strings.Fields(string(unformatted)), " "))
	}
	return err
}

func generated(ctx context.Context) error {
	return toolchain.RunAtRoot(ctx, nil, "go", "run", "./cmd/dev/generate", "--check")
}

func released(ctx context.Context) error { return promise.Check(ctx, os.Stdout) }

func goVet(ctx context.Context) error {
	return errors.Join(
		toolchain.RunAtRoot(ctx, nil, "go", "vet", "./..."),
		toolchain.RunAtRoot(ctx, wasmEnv, "go", append([]string{"vet"}, wasmPackages...)...))
}

func goLint(ctx context.Context) error {
	linter, err := toolchain.GolangciLint(ctx)
	if err != nil {
		return err
	}
	return errors.Join(
		toolchain.RunAtRoot(ctx, nil, linter, "run", "./..."),
		toolchain.RunAtRoot(ctx, wasmEnv, linter, append([]string{"run"}, wasmPackages...)...))
}

func goTest(ctx context.Context) error {
	if err := toolchain.InstallCurl(ctx); err != nil {
		return err
	}
	all, err := goOutput(ctx, nil, "list", "-e", "./...")
	if err != nil {
		return err
	}
	browser, err := goOutput(ctx, nil, "list", "-e", browserPackages)
	if err != nil {
		return err
	}
	return runGoTests(ctx, nil, slices.DeleteFunc(all, func(pkg string) bool { return slices.Contains(browser, pkg) })...)
}

func wasmTest(ctx context.Context) error {
	goroot, err := goOutput(ctx, nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	// A WebAssembly program's arguments and environment must fit in 8 KiB, so it gets next to none.
	runner := "env -i 'PATH=" + os.Getenv("PATH") + "' 'TMPDIR=" + os.TempDir() + "' node --stack-size=8192 '" +
		filepath.Join(goroot[0], "lib", "wasm", "wasm_exec_node.js") + "'"
	return runGoTests(ctx, wasmEnv, append([]string{"-exec", runner}, wasmPackages...)...)
}

func browserTest(ctx context.Context) error {
	if _, err := toolchain.Chromium(ctx); err != nil {
		return err
	}
	return runGoTests(ctx, nil, "-p=1", browserPackages)
}

// runGoTests trusts no cached result: Go cannot see what the tools that the tests start have read.
func runGoTests(ctx context.Context, env []string, args ...string) error {
	return toolchain.RunAtRoot(ctx, env, "go", append([]string{"test", "-count=1", "-vet=off", testTimeout}, args...)...)
}

func goOutput(ctx context.Context, env []string, args ...string) (lines []string, err error) {
	output, err := toolchain.OutputAtRoot(ctx, env, "go", args...)
	return strings.Split(strings.TrimSpace(string(output)), "\n"), err
}
