package bundle

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"throne/cmd/dev/toolchain"
)

// MaxProgramBytes is the budget for each gzipped program. Cut the program; do not raise it.
const MaxProgramBytes = 1_800_000

// A compressor gzips the program, which ships that way because gateways do not compress.
type compressor func(ctx context.Context, program []byte) ([]byte, error)

func quickGzip(_ context.Context, program []byte) ([]byte, error) {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := w.Write(program); err != nil {
		return nil, err
	}
	err := w.Close()
	return out.Bytes(), err
}

// shippingGzip is the smallest gzip that can be had, and refuses a program over the budget.
func shippingGzip(ctx context.Context, program []byte) ([]byte, error) {
	if os.Getenv(DebugVariable) != "" {
		return nil, fmt.Errorf("%s is for the demo and the tests; unset it to build a site to publish", DebugVariable)
	}
	packed, err := zopfli(ctx, program)
	if err != nil {
		return nil, err
	}
	return packed, checkBudget(packed)
}

func checkBudget(packed []byte) error {
	if len(packed) > MaxProgramBytes {
		return fmt.Errorf("it is %d bytes gzipped, over its budget of %d; see docs/performance.md", len(packed), MaxProgramBytes)
	}
	return nil
}

// zopfli is slow, so it keeps what it has done.
func zopfli(ctx context.Context, content []byte) ([]byte, error) {
	const project, result = "cmd/dev/bundle", "content.gz"
	tool, err := toolchain.Digest(project+"/zopfli.cjs", project+"/package-lock.json")
	if err != nil {
		return nil, err
	}
	dir, err := toolchain.Cached("zopfli", fmt.Sprintf("%s-%x", tool, sha256.Sum256(content)), func(dir string) error {
		modules, err := toolchain.NodeModules(ctx, project)
		if err != nil {
			return err
		}
		toolchain.Progress("Compressing the program with Zopfli")
		cmd := toolchain.Command(ctx, filepath.Dir(modules), "node", "zopfli.cjs")
		cmd.Stdin = bytes.NewReader(content)
		packed, err := toolchain.Output(cmd)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, result), packed, 0o644)
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, result))
}
