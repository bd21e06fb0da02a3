// Command bindgen writes a Go package of typed, reflection-free bindings for one contract.
//
//	//go:generate go run throne/cmd/bindgen [-only MEMBERS] DIRECTORY ARTIFACT
//
// ARTIFACT is a contract as toolchain.LoadArtifact names it, or, if it is absolute or begins with a
// dot, a file with a Foundry or Hardhat artifact or a bare ABI. The package is named after DIRECTORY.
//
// MEMBERS is a comma-separated list of names or signatures of functions, events and errors, and of
// the words "constructor", "events" and "errors". Overloads are numbered from the second on,
// shortest first: Execute, Execute2.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"throne/cmd/dev/toolchain"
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
	name, source, err := readArtifact(artifact)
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
	code, err := generate(pkg, name, c)
	if err != nil {
		return fmt.Errorf("%s: %w", artifact, err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, pkg+".gen.go"), code, 0o644)
}

func readArtifact(artifact string) (name string, source []byte, err error) {
	if filepath.IsAbs(artifact) || strings.HasPrefix(artifact, ".") {
		name, _, _ = strings.Cut(filepath.Base(artifact), ".")
		source, err = os.ReadFile(artifact)
		return name, source, err
	}
	loaded, err := toolchain.LoadArtifact(context.Background(), artifact)
	return loaded.Name, loaded.ABI, err
}
