package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"throne/cmd/dev/bundle"
	"throne/cmd/dev/toolchain"
)

func init() {
	root.AddCommand(&cobra.Command{
		Use:   "build",
		Short: "Write the static site to dist/ and the CLI to bin/throne",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := buildSite(cmd.Context(), bundle.Build, "dist"); err != nil {
				return err
			}
			if err := buildCLI(cmd.Context()); err != nil {
				return err
			}
			fmt.Println("Wrote dist/ and bin/throne")
			return nil
		},
	})
}

// buildSite writes the site to a folder, which is absolute or relative to the root.
func buildSite(ctx context.Context, build func(ctx context.Context, root, out string) error, out string) error {
	dir, err := toolchain.Root()
	if err != nil {
		return err
	}
	if !filepath.IsAbs(out) {
		out = filepath.Join(dir, out)
	}
	toolchain.Progress("Building the site")
	return build(ctx, dir, out)
}

func buildCLI(ctx context.Context) error {
	toolchain.Progress("Building the CLI")
	return toolchain.RunAtRoot(ctx, nil, "go", "build", "-o", filepath.Join("bin", "throne"), "./cmd/throne")
}
