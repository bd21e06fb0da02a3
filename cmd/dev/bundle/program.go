package bundle

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

// DebugVariable, when set in the environment, keeps the names and line numbers that tracebacks and profiles show.
const DebugVariable = "THRONE_DEBUG"

// Inlining costs a tenth of the download. It stays where the time goes: allocation, garbage collection, maps and rendering.
var compilerFlags = []string{"-gcflags=all=-l", "-gcflags=runtime=", "-gcflags=internal/...=", "-gcflags=math/bits=", "-gcflags=throne/ui/render="}

// compile returns a main package as WebAssembly.
func compile(ctx context.Context, root, pkg string) ([]byte, error) {
	// A lasting path lets go build skip the link when nothing changed.
	output := filepath.Join(root, ".cache", filepath.Base(pkg)+".wasm")
	unlock, err := disk.Lock(output + ".lock")
	if err != nil {
		return nil, err
	}
	defer unlock()
	args := slices.Concat([]string{"build", "-trimpath", "-buildvcs=false", "-o", output}, compilerFlags, []string{pkg})
	if _, err := toolchain.OutputAtRoot(ctx, []string{"GOOS=js", "GOARCH=wasm"}, "go", args...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(output)
	if err != nil || os.Getenv(DebugVariable) != "" {
		return module, err
	}
	return rewriteMemory(module, stripSymbols)
}
