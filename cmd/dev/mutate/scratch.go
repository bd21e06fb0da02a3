package mutate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"throne/cmd/dev/toolchain"
)

// A scratch is a copy of the Foundry project with one section's tests. It stays between runs for its compiler cache.
type scratch string

// fixtures names the folder whose helpers a section's tests build on. Its own tests are left out.
var fixtures = map[string]string{"community": "test/throne"}

func newScratch(ctx context.Context, dir, section string, skipped []string) (scratch, error) {
	modules, err := toolchain.NodeModules(ctx, "contracts")
	if err != nil {
		return "", err
	}
	contracts := filepath.Dir(modules)
	for _, name := range []string{"src", "script", "test", "node_modules"} {
		if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
			return "", err
		}
	}
	config, err := os.ReadFile(filepath.Join(contracts, "foundry.toml"))
	if err != nil {
		return "", err
	}
	// Tests read Uniswap's artifacts through the link to node_modules, which leads out of the copy.
	config = bytes.Replace(config, []byte("fs_permissions = ["), fmt.Appendf(nil, `fs_permissions = [{ access = "read", path = %q }, `, modules), 1)
	err = errors.Join(
		toolchain.WriteFile(filepath.Join(dir, "foundry.toml"), config),
		os.Symlink(modules, filepath.Join(dir, "node_modules")))
	for _, name := range []string{"src", "script", "test/utils", "test/" + section} {
		err = errors.Join(err, os.CopyFS(filepath.Join(dir, name), os.DirFS(filepath.Join(contracts, name))))
	}
	if base, builds := fixtures[section]; builds {
		err = errors.Join(err, os.CopyFS(filepath.Join(dir, base), os.DirFS(filepath.Join(contracts, base))))
		skipped = append(skipped, base+"/*.t.sol")
	}

	// Gas figures would kill every mutant for the wrong reason. A script's test embeds all the code, which is slow.
	for _, pattern := range append([]string{"test/*/Gas*.t.sol", "test/*/Deploy*.t.sol"}, skipped...) {
		files, globErr := filepath.Glob(filepath.Join(dir, pattern))
		err = errors.Join(err, globErr)
		for _, file := range files {
			err = errors.Join(err, os.RemoveAll(file))
		}
	}
	return scratch(dir), err
}

func (s scratch) write(file, source string) error {
	return os.WriteFile(filepath.Join(string(s), file), []byte(source), 0o644)
}

var failedTest = regexp.MustCompile(`(?s)\[FAIL.*?\b((?:test|invariant)\w*|setUp|constructor)(?:\(| \()`)

// test returns the name of the first test to fail, with forge's report, or "" if all pass.
func (s scratch) test(ctx context.Context) (failed string, report []byte, err error) {
	for _, remembered := range []string{"fuzz", "invariant"} { // failures that forge would replay
		if err := os.RemoveAll(filepath.Join(string(s), "cache", remembered)); err != nil {
			return "", nil, err
		}
	}
	cmd, err := toolchain.Foundry(ctx, "forge", "test", "--fail-fast", "--skip", "*.s.sol", "--color", "never")
	if err != nil {
		return "", nil, err
	}
	cmd.Dir = string(s)
	// The optimizer takes most of a compile, and nobody reads a mutant's shrunken call sequence.
	cmd.Env = append(cmd.Env, "FOUNDRY_OPTIMIZER=false", "FOUNDRY_INVARIANT_SHRINK_RUN_LIMIT=0")
	report, err = toolchain.Output(cmd)
	if match := failedTest.FindSubmatch(report); err != nil && match != nil {
		return string(match[1]), report, nil
	}
	if err == nil && !bytes.Contains(report, []byte("[PASS]")) {
		err = fmt.Errorf("no test ran:\n%s", report)
	}
	return "", report, err
}
