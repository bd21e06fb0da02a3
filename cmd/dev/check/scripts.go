package check

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"throne/cmd/dev/toolchain"
)

func shellCheck(ctx context.Context) error {
	program, err := toolchain.ShellCheck(ctx)
	if err != nil {
		return err
	}
	scripts, err := sourceFiles(".sh")
	if err != nil {
		return err
	}
	return toolchain.RunAtRoot(ctx, nil, program, append(scripts, ".ci/run")...)
}

func eslint(ctx context.Context) error {
	scripts, err := sourceFiles(".js", ".cjs", ".mjs")
	if err != nil {
		return err
	}
	return nodeTool(ctx, "eslint", append([]string{"--config", "test/eslint.config.mjs", "--max-warnings", "0"}, scripts...)...)
}

func typeScript(ctx context.Context) error {
	for _, project := range []string{"contracts", "cmd/dev/bundle", "public/walletconnect"} { // their scripts import from there
		if _, err := toolchain.NodeModules(ctx, project); err != nil {
			return err
		}
	}
	return nodeTool(ctx, "tsc", "--project", "test/tsconfig.json")
}

func nodeTool(ctx context.Context, name string, args ...string) error {
	modules, err := toolchain.NodeModules(ctx, "test")
	if err != nil {
		return err
	}
	return toolchain.RunAtRoot(ctx, nil, filepath.Join(modules, ".bin", name), args...)
}

// sourceFiles lists the repository's files with these extensions, without what is installed or built.
func sourceFiles(extensions ...string) ([]string, error) {
	root, err := toolchain.Root()
	if err != nil {
		return nil, err
	}
	built := []string{"bin", "dist", "release", "contracts/out", "contracts/cache"}
	var files []string
	err = fs.WalkDir(os.DirFS(root), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || file == ".":
			return err
		case entry.IsDir() && (entry.Name()[0] == '.' || entry.Name() == "node_modules" || slices.Contains(built, file)):
			return fs.SkipDir
		case !entry.IsDir() && slices.Contains(extensions, path.Ext(file)):
			files = append(files, file)
		}
		return nil
	})
	return files, err
}
