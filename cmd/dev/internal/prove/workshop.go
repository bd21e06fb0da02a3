package prove

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

const (
	proofsDir    = "contracts/proofs"
	requirements = proofsDir + "/requirements.txt"
)

// A workshop is what the checks share: the tools, and the compiled proofs.
type workshop struct {
	root    string
	scratch string   // holds what each check leaves, until the next run
	python  string   // of the virtual environment
	env     []string // with the pinned forge first on PATH, since both tools run it
	proofs  string   // their artifacts
}

func newWorkshop(ctx context.Context, root string) (w *workshop, unlock func(), err error) {
	w = &workshop{root: root, scratch: filepath.Join(root, ".cache", "prove")}
	if unlock, err = disk.Lock(w.scratch + ".lock"); err != nil {
		return nil, nil, err
	}
	for _, step := range []func(context.Context) error{w.clear, w.install, w.compileProofs} {
		if err := step(ctx); err != nil {
			unlock()
			return nil, nil, err
		}
	}
	return w, unlock, nil
}

func (w *workshop) clear(context.Context) error { return os.RemoveAll(w.scratch) }

// install makes the virtual environment. The cache moves it, so tools are run as modules and not by their scripts.
func (w *workshop) install(ctx context.Context) error {
	version, err := toolchain.Output(toolchain.Command(ctx, w.root, "python3", "-c",
		"import sys; assert sys.version_info >= (3, 11), sys.version; print(sys.hexversion, end='')"))
	if err != nil {
		return fmt.Errorf("the proofs need Python 3.11 or later, as python3 on PATH: %w", err)
	}
	pins, err := toolchain.Digest(requirements)
	if err != nil {
		return err
	}
	dir, err := toolchain.Cached("python", fmt.Sprintf("%s-%s", pins, version), func(dir string) error {
		toolchain.Progress("Installing Halmos and Slither")
		if _, err := toolchain.Output(toolchain.Command(ctx, w.root, "python3", "-m", "venv", dir)); err != nil {
			return err
		}
		_, err := toolchain.Output(toolchain.Command(ctx, w.root, filepath.Join(dir, "bin", "python"),
			"-m", "pip", "install", "--no-deps", "--requirement", requirements))
		return err
	})
	w.python = filepath.Join(dir, "bin", "python")
	return err
}

// compileProofs treats contracts/proofs as the whole project, which keeps them out of every other build.
func (w *workshop) compileProofs(ctx context.Context) error {
	if _, err := toolchain.Compile(ctx); err != nil {
		return err
	}
	toolchain.Progress("Compiling the proofs")
	forge, err := toolchain.Foundry(ctx, "forge", "build", "--ast", "--extra-output", "metadata")
	if err != nil {
		return err
	}
	forge.Env = append(forge.Env, "FOUNDRY_OFFLINE=true", "FOUNDRY_DYNAMIC_TEST_LINKING=false")
	w.env = append(forge.Environ(), "PATH="+filepath.Dir(forge.Path)+string(os.PathListSeparator)+os.Getenv("PATH"),
		"PYTHONPYCACHEPREFIX="+filepath.Join(w.root, ".cache", "python"), "PYTHONHASHSEED=0", "NO_COLOR=1", "COLUMNS=200")

	dir := filepath.Join(w.root, ".cache", "forge", "proofs")
	w.proofs = filepath.Join(dir, "out")
	toolchain.UseBuildDir(forge, filepath.Base(dir))
	forge.Env = append(forge.Env, "FOUNDRY_SRC=proofs", "FOUNDRY_TEST=proofs", "FOUNDRY_SCRIPT=proofs")
	_, err = toolchain.Output(forge)
	return err
}

// module prepares a Python module to run in dir.
func (w *workshop) module(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := toolchain.Command(ctx, dir, w.python, append([]string{"-m", name}, args...)...)
	cmd.Env = append(cmd.Env, w.env...)
	return cmd
}

func (w *workshop) solverDir() string { return filepath.Join(w.root, proofsDir, "solver") }

func testSolver(ctx context.Context, w *workshop) (string, error) {
	_, err := toolchain.Output(w.module(ctx, w.solverDir(), "unittest", "test_exact"))
	return "its integers agree with bit vectors", err
}
