package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"throne/cmd/dev/release"
	"throne/cmd/dev/toolchain"
)

func init() {
	cmd := &cobra.Command{
		Use:   "release",
		Short: "Write the site archive, its CAR file, the calculator, ABIs, CLI binaries and checksums to release/",
		Args:  cobra.NoArgs,
	}
	version := cmd.Flags().String("version", "", "what throne --version prints (default: from git describe)")
	platforms := cmd.Flags().StringSlice("platforms", release.Platforms, "where the CLI runs; empty for the site alone")
	site := addSiteFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return writeRelease(cmd.Context(), site, *version, *platforms)
	}
	root.AddCommand(cmd)
}

func writeRelease(ctx context.Context, site *siteFlags, version string, platforms []string) error {
	if version == "" {
		version = describeCommit(ctx)
	}
	if !regexp.MustCompile(`^[\w.+/-]+$`).MatchString(version) {
		return fmt.Errorf("the version %q may hold only letters, digits and . + / - _", version)
	}
	for _, platform := range platforms {
		if !slices.Contains(release.Platforms, platform) {
			return fmt.Errorf("the platform %q is not one of %s", platform, strings.Join(release.Platforms, ", "))
		}
	}
	dir, err := toolchain.Root()
	if err != nil {
		return err
	}
	if err := site.writeDist(ctx); err != nil {
		return err
	}
	out := filepath.Join(dir, "release")
	if err := os.RemoveAll(out); err != nil {
		return err
	}
	cid, err := release.WriteSite(out, os.DirFS(filepath.Join(dir, "dist")))
	if err != nil {
		return err
	}
	if err := release.WriteABIs(ctx, out); err != nil {
		return err
	}
	for _, platform := range platforms {
		toolchain.Progress("Building the CLI for %s", platform)
		if err := release.WriteCLI(ctx, out, platform, version); err != nil {
			return err
		}
	}
	sums, err := release.WriteChecksums(out)
	if err != nil {
		return err
	}
	fmt.Printf("\nWrote release/, version %s:\n\n%s\nCID: %s\n", version, sums, cid)
	return nil
}

// describeCommit fixes the hash's length, which git would otherwise choose by the size of the clone.
func describeCommit(ctx context.Context) string {
	name, err := toolchain.OutputAtRoot(ctx, nil, "git", "describe", "--tags", "--always", "--dirty", "--abbrev=12")
	if err != nil {
		return "unversioned" // a source archive
	}
	return strings.TrimSpace(string(name))
}
