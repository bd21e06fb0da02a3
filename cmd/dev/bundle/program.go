package bundle

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

// DebugVariable, when set in the environment, keeps the names and line numbers that tracebacks and profiles show.
const DebugVariable = "THRONE_DEBUG"

// Inlining costs a tenth of the download. It stays where the time goes: allocation, garbage collection, maps and rendering.
var compilerFlags = []string{"-gcflags=all=-l", "-gcflags=runtime=", "-gcflags=internal/...=", "-gcflags=math/bits=", "-gcflags=throne/ui/render="}

// cmd/web is built twice, so that a ticker's page does not pay for the vault and Assay. The tags choose ui/shell's routes.
const (
	mainProgram  = "main"
	annexProgram = "annex"
)

// A program is one of the two, as it ships.
type program struct {
	File    string
	Bytes   int
	gzipped []byte
}

func (p *program) build(ctx context.Context, root, name string, compress compressor) error {
	module, err := compile(ctx, root, "./cmd/web", name)
	if err != nil {
		return err
	}
	if p.gzipped, err = compress(ctx, module); err != nil {
		return fmt.Errorf("the %s program: %w", name, err)
	}
	p.File, p.Bytes = "app."+shortHash(p.gzipped)+"."+name+".wasm.gz", len(p.gzipped)
	return nil
}

// compile returns a main package as the WebAssembly of the program with that name.
func compile(ctx context.Context, root, pkg, name string) ([]byte, error) {
	// A lasting path lets go build skip the link when nothing changed.
	output := filepath.Join(root, ".cache", filepath.Base(pkg)+"-"+name+".wasm")
	unlock, err := disk.Lock(output + ".lock")
	if err != nil {
		return nil, err
	}
	defer unlock()
	modFile, err := leanModFile(ctx, root, filepath.Join(".cache", filepath.Base(pkg)+"-"+name))
	if err != nil {
		return nil, err
	}
	args := slices.Concat([]string{"build", "-trimpath", "-buildvcs=false", "-modfile=" + modFile, "-tags=" + name + "_program", "-o", output}, compilerFlags, []string{pkg})
	if _, err := toolchain.OutputAtRoot(ctx, []string{"GOOS=js", "GOARCH=wasm"}, "go", args...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(output)
	if err != nil || os.Getenv(DebugVariable) != "" {
		return module, err
	}
	version, err := toolchain.OutputAtRoot(ctx, nil, "go", "env", "GOVERSION", "GOEXPERIMENT")
	if err != nil {
		return nil, err
	}
	return shrink(module, strings.Join(strings.Fields(string(version)), " "), toolchain.Progress)
}

// shrink strips a module's symbols, if the Go that built it is one whose tables are known.
func shrink(module []byte, goVersion string, warn func(format string, args ...any)) ([]byte, error) {
	if slices.Contains(checkedVersions, goVersion) {
		return rewriteMemory(module, stripSymbols)
	}
	warn("Warning: cmd/dev/bundle/symbols.go was not checked on %s, so the program keeps its symbols and is about an eighth larger", goVersion)
	return rewriteMemory(module, func([]byte) error { return nil })
}
