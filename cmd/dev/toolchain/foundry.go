package toolchain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Foundry prepares "forge", "anvil" or "cast" to run in contracts/. It uses the real binary:
// npm's wrapper hides the exit code and orphans the process when it is killed.
func Foundry(ctx context.Context, tool string, args ...string) (*exec.Cmd, error) {
	modules, err := NodeModules(ctx, "contracts")
	if err != nil {
		return nil, err
	}
	binary := filepath.Join(modules, "@foundry-rs", tool+"-"+runtime.GOOS+"-"+runtime.GOARCH, "bin", tool)
	if !exists(binary) {
		return nil, fmt.Errorf("%s is missing: delete contracts/node_modules and try again", binary)
	}
	contracts := filepath.Dir(modules)
	cmd := Command(ctx, contracts, binary, args...)
	cmd.Env = append(os.Environ(), "FOUNDRY_SOLC="+filepath.Join(contracts, "solc.cjs"))
	return cmd, nil
}

// UseBuildDir gives a forge command artifacts and a cache of its own, in .cache/forge/name.
// Commands that compile differently (lint, coverage) would otherwise spoil each other's.
func UseBuildDir(cmd *exec.Cmd, name string) {
	dir := buildDir(filepath.Dir(cmd.Dir), name)
	cmd.Env = append(cmd.Env, "FOUNDRY_OUT="+filepath.Join(dir, "out"), "FOUNDRY_CACHE_PATH="+filepath.Join(dir, "cache"))
}

func buildDir(root, name string) string { return filepath.Join(root, ".cache", "forge", name) }

// Compile builds contracts/src and contracts/script, without the tests, and returns the artifacts' folder.
// It does nothing when no source has changed.
func Compile(ctx context.Context) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	dir := buildDir(root, "build")
	out, stamp := filepath.Join(dir, "out"), filepath.Join(dir, "sources.sha256")
	unlock, err := Lock(filepath.Join(dir, "lock"))
	if err != nil {
		return "", err
	}
	defer unlock()

	digest, err := ContractsDigest()
	if err != nil {
		return "", err
	}
	if built, _ := os.ReadFile(stamp); string(built) == digest {
		return out, nil
	}

	Progress("Compiling the contracts")
	cmd, err := Foundry(ctx, "forge", "build", "--skip", "test/**")
	if err != nil {
		return "", err
	}
	UseBuildDir(cmd, "build")
	cmd.Env = append(cmd.Env, "FOUNDRY_PROFILE=default", "FOUNDRY_LINT_LINT_ON_BUILD=false")
	if err := os.RemoveAll(stamp); err != nil {
		return "", err
	}
	if _, err := Output(cmd); err != nil {
		return "", err
	}
	return out, WriteFile(stamp, []byte(digest))
}

// ContractsDigest is a hash of everything that Compile's output depends on.
func ContractsDigest() (string, error) {
	return Digest("contracts/src", "contracts/script", "contracts/foundry.toml", "contracts/package-lock.json")
}

// Digest hashes the names and contents of the files that match the patterns, which are relative to the root.
// A folder stands for all that it holds.
func Digest(patterns ...string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	tree, hash := os.DirFS(root), sha256.New()
	add := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, path)
		fmt.Fprintf(hash, "%s %x\n", path, sha256.Sum256(data))
		return err
	}
	for _, pattern := range patterns {
		matches, err := fs.Glob(tree, pattern)
		if err != nil {
			return "", err
		}
		for _, match := range matches {
			if err := fs.WalkDir(tree, match, add); err != nil {
				return "", err
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
