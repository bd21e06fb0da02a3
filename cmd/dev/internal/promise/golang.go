package promise

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"

	"throne/internal/disk"
)

// A target is one build of the Go packages. Lists in it are separated by spaces.
type target struct{ name, env, patterns string }

var (
	native  = target{"native", "", "./wasm/... ./ui/... ./cmd/..."}
	targets = []target{native, {"wasm", "GOOS=js GOARCH=wasm", "./wasm/... ./ui/..."}}
)

func (t target) path(dir string) string { return filepath.Join(dir, "go-"+t.name+".gz") }

// load returns the packages that another program can import, in order.
func (t target) load(ctx context.Context, root string) (public []*types.Package, err error) {
	loaded, err := packages.Load(&packages.Config{
		Context: ctx, Dir: root, Env: append(os.Environ(), strings.Fields(t.env)...), Mode: packages.NeedName | packages.NeedTypes,
	}, strings.Fields(t.patterns)...)
	for _, pkg := range loaded {
		for _, failure := range pkg.Errors {
			err = errors.Join(err, failure)
		}
		if pkg.Name != "main" && !slices.Contains(strings.Split(pkg.PkgPath, "/"), "internal") {
			public = append(public, pkg.Types)
		}
	}
	slices.SortFunc(public, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return public, err
}

func (t target) incompatible(released, current []*types.Package) (broken []string) {
	report := apidiff.ModuleChanges(&apidiff.Module{Path: "throne", Packages: released}, &apidiff.Module{Path: "throne", Packages: current})
	for _, change := range report.Changes {
		if !change.Compatible {
			broken = append(broken, "Go ("+t.name+"): "+change.Message)
		}
	}
	slices.Sort(broken)
	return broken
}

// writePackages stores export data, as apidiff's command does, but without positions: they would name this machine's folders.
func writePackages(path string, pkgs []*types.Package) error {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if err := errors.Join(gcexportdata.WriteBundle(w, nil, pkgs), w.Close()); err != nil {
		return err
	}
	return disk.Write(path, packed.Bytes())
}

func readPackages(path string) ([]*types.Package, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return gcexportdata.ReadBundle(r, token.NewFileSet(), map[string]*types.Package{})
}
