// Command generate rewrites the generated Go: components from .vugu files, and bindings from go:generate lines.
// It is a program of its own so that it still builds when that code is stale or broken.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"throne/cmd/dev/toolchain"
)

func main() {
	check := flag.Bool("check", false, "fail if anything was stale")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: ./build.sh generate [--check] [FOLDER...]\n\nA folder, such as ui/kit or wasm, includes those below it.")
		flag.PrintDefaults()
	}
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := run(ctx, flag.Args(), *check); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, folders []string, check bool) error {
	root, err := toolchain.Root()
	if err != nil {
		return err
	}
	if len(folders) == 0 {
		folders = []string{"."}
	}
	before, err := scan(root, folders)
	if err != nil {
		return err
	}
	err = errors.Join(generateComponents(ctx, root, before.components), goGenerate(ctx, root, before.directives))
	if err != nil {
		return err
	}
	after, err := scan(root, folders)
	if err != nil {
		return err
	}

	changed := 0
	for _, file := range slices.Sorted(maps.Keys(after.generated)) {
		if !bytes.Equal(before.generated[file], after.generated[file]) {
			fmt.Println("updated", file)
			changed++
		}
	}
	if check && changed > 0 {
		return errors.New("generated code was stale; commit the updated files")
	}
	return nil
}

// sources holds paths relative to the root.
type sources struct {
	components []string // folders with .vugu files
	directives []string // Go files with go:generate lines
	generated  map[string][]byte
}

func scan(root string, folders []string) (sources, error) {
	found, tree := sources{generated: map[string][]byte{}}, os.DirFS(root)
	visit := func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules" || entry.Name() == "testdata" || file == "contracts"):
			return fs.SkipDir
		case path.Ext(file) == ".vugu" && !slices.Contains(found.components, path.Dir(file)):
			found.components = append(found.components, path.Dir(file))
		case path.Ext(file) == ".go":
			source, err := fs.ReadFile(tree, file)
			if hasLine(source, "// Code generated ") {
				found.generated[file] = source
			}
			if hasLine(source, "//go:generate ") {
				found.directives = append(found.directives, file)
			}
			return err
		}
		return nil
	}
	for _, folder := range folders {
		if err := fs.WalkDir(tree, path.Clean(strings.TrimSuffix(folder, "...")), visit); err != nil {
			return found, err
		}
	}
	return found, nil
}

func hasLine(source []byte, prefix string) bool {
	return bytes.HasPrefix(source, []byte(prefix)) || bytes.Contains(source, []byte("\n"+prefix))
}

// goGenerate names files, not packages, since a package that does not parse would be passed over.
func goGenerate(ctx context.Context, root string, files []string) error {
	for _, file := range files {
		cmd := toolchain.Command(ctx, filepath.Join(root, path.Dir(file)), "go", "generate", path.Base(file))
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("go generate %s: %w", file, err)
		}
	}
	return nil
}
