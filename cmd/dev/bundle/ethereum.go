package bundle

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"throne/cmd/dev/toolchain"
)

const goEthereum = "github.com/ethereum/go-ethereum"

// leanModFile returns a go.mod that is ours, except that go-ethereum lacks common/format.go. That file prints durations,
// which the site does not ask of it, but its one global would link regexp and Unicode's tables into each program.
// Dir, which is relative to the root so that builds stay reproducible, is replaced.
func leanModFile(ctx context.Context, root, dir string) (string, error) {
	output, err := toolchain.OutputAtRoot(ctx, nil, "go", "list", "-f", "{{.Module.Dir}}", goEthereum+"/common")
	if err != nil {
		return "", err
	}
	original, module, modFile := strings.TrimSpace(string(output)), filepath.Join(dir, "go-ethereum"), filepath.Join(root, dir, "go.mod")
	mod, modErr := os.ReadFile(filepath.Join(root, "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(root, "go.sum"))
	return modFile, errors.Join(modErr, sumErr,
		os.RemoveAll(filepath.Join(root, dir)),
		linkAllBut("common", original, filepath.Join(root, module)),
		linkAllBut("format.go", filepath.Join(original, "common"), filepath.Join(root, module, "common")),
		os.WriteFile(modFile, append(mod, "\nreplace "+goEthereum+" => ./"+module+"\n"...), 0o644),
		os.WriteFile(filepath.Join(root, dir, "go.sum"), sum, 0o644),
	)
}

// linkAllBut makes a folder of links to all but one of another's entries.
func linkAllBut(omitted, from, to string) error {
	entries, err := os.ReadDir(from)
	err = errors.Join(err, os.MkdirAll(to, 0o755))
	for _, entry := range entries {
		if name := entry.Name(); name != omitted {
			err = errors.Join(err, os.Symlink(filepath.Join(from, name), filepath.Join(to, name)))
		}
	}
	return err
}
