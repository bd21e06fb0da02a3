package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"throne/internal/disk"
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
	unlock, err := disk.Lock(dir + ".lock")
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

	if err := os.RemoveAll(stamp); err != nil {
		return "", err
	}
	compiledHere := false
	shared, err := Cached("contracts", digest, func(shared string) error {
		compiledHere = true
		return compileInto(ctx, shared, dir, digest)
	})
	if err == nil && !compiledHere {
		err = errors.Join(os.RemoveAll(dir), os.CopyFS(dir, os.DirFS(shared)))
	}
	if err != nil {
		return "", err
	}
	return out, disk.Write(stamp, []byte(digest))
}

// compileInto builds in dir, where forge can reuse what has not changed, and copies the result to shared.
func compileInto(ctx context.Context, shared, dir, digest string) error {
	Progress("Compiling the contracts")
	cmd, err := productionForge(ctx, "build", "--skip", "test/**")
	if err != nil {
		return err
	}
	if _, err := Output(cmd); err != nil {
		return err
	}
	if after, err := ContractsDigest(); err != nil || after != digest {
		return cmp.Or(err, errors.New("the contracts changed while they were compiling; try again"))
	}
	return os.CopyFS(shared, os.DirFS(dir))
}

// Script prepares forge script to run on Compile's artifacts. Its records, which hold the RPC URL, go to scratch.
func Script(ctx context.Context, scratch string, args ...string) (*exec.Cmd, error) {
	out, err := Compile(ctx)
	if err != nil {
		return nil, err
	}
	// forge rewrites its cache on every run, so parallel runs each need a copy.
	cache := filepath.Join(scratch, "cache")
	if err := copyForgeCache(cache, filepath.Join(out, "..", "cache"), out); err != nil {
		return nil, err
	}
	cmd, err := productionForge(ctx, append([]string{"script"}, args...)...)
	if err != nil {
		return nil, err
	}
	cmd.Env = append(cmd.Env, "FOUNDRY_CACHE_PATH="+cache, "FOUNDRY_BROADCAST="+filepath.Join(scratch, "broadcast"))
	return cmd, nil
}

// productionForge compiles by foundry.toml alone: a stray FOUNDRY_ variable would change the bytecode.
func productionForge(ctx context.Context, args ...string) (*exec.Cmd, error) {
	cmd, err := Foundry(ctx, "forge", args...)
	if err != nil {
		return nil, err
	}
	cmd.Env = slices.DeleteFunc(cmd.Env, func(variable string) bool {
		setting := strings.HasPrefix(variable, "FOUNDRY_") || strings.HasPrefix(variable, "DAPP_")
		return setting && !strings.HasPrefix(variable, "FOUNDRY_SOLC=")
	})
	cmd.Env = append(cmd.Env, "FOUNDRY_DYNAMIC_TEST_LINKING=false")
	UseBuildDir(cmd, "build")
	return cmd, nil
}

// ContractsDigest is a hash of everything that Compile's output depends on.
func ContractsDigest() (string, error) {
	return Digest("contracts/src", "contracts/script", "contracts/foundry.toml", "contracts/package-lock.json")
}
