// Command bindgen writes a Go package of typed, reflection-free bindings for one contract.
//
//	//go:generate go run throne/cmd/bindgen [-only MEMBERS] DIRECTORY ARTIFACT
//
// ARTIFACT is a Foundry or Hardhat artifact, or a bare ABI. Its path starts at the module's root
// unless it is absolute or begins with a dot. The package is named after DIRECTORY.
//
// MEMBERS is a comma-separated list of names or signatures of functions, events and errors, and of
// the words "constructor", "events" and "errors". Overloads are numbered from the second on,
// shortest first: Execute, Execute2.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	only := flag.String("only", "", "bind only these comma-separated `members`")
	flag.Parse()
	if flag.NArg() != 2 {
		fmt.Fprintln(os.Stderr, "usage: bindgen [-only MEMBERS] DIRECTORY ARTIFACT")
		os.Exit(2)
	}
	if err := run(flag.Arg(0), flag.Arg(1), *only); err != nil {
		fmt.Fprintln(os.Stderr, "bindgen:", err)
		os.Exit(1)
	}
}

func run(dir, artifact, only string) error {
	path, err := resolve(artifact)
	if err != nil {
		return err
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	c, err := load(source, only)
	if err != nil {
		return fmt.Errorf("%s: %w", artifact, err)
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	pkg := filepath.Base(dir)
	code, err := generate(pkg, filepath.Base(artifact), c)
	if err != nil {
		return fmt.Errorf("%s: %w", artifact, err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, pkg+".gen.go"), code, 0o644)
}

func resolve(path string) (string, error) {
	if filepath.IsAbs(path) || strings.HasPrefix(path, ".") {
		return path, nil
	}
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(dir, path), nil
		}
	}
	return "", errors.New("not inside a Go module")
}
