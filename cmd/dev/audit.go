package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"throne/cmd/dev/check"
	"throne/cmd/dev/mutate"
	"throne/cmd/dev/toolchain"
)

// The checks of the contracts that are too slow for every change.
func init() {
	root.AddCommand(mutateCommand(), &cobra.Command{
		Use:   "coverage [SECTION]",
		Short: "Require the Foundry tests to cover every line and branch of contracts/src",
		Args:  cobra.MaximumNArgs(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return onSection(cmd.Context(), args, check.Coverage) },
	}, &cobra.Command{
		Use:   "deep [SECTION]",
		Short: "Run the invariant suites for a million calls each",
		Args:  cobra.MaximumNArgs(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return onSection(cmd.Context(), args, check.Deep) },
	})
}

// onSection passes the named section to run, or "*" for all of them.
func onSection(ctx context.Context, args []string, run func(context.Context, string) error) error {
	if len(args) == 0 {
		return run(ctx, "*")
	}
	dir, err := toolchain.Root()
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, "contracts", "src", args[0])); err != nil {
		return fmt.Errorf("no section %q; the sections are the folders of contracts/src", args[0])
	}
	return run(ctx, args[0])
}

func mutateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "mutate [SECTION]",
		Short:   "Require the Foundry tests to notice each change in contracts/test/SECTION/mutants.txt",
		Example: "  ./build.sh mutate throne --line 12,40",
		Args:    cobra.MaximumNArgs(1),
	}
	lines := cmd.Flags().IntSlice("line", nil, "try only the mutants that start on these lines of the list")
	cmd.RunE = func(cmd *cobra.Command, sections []string) (err error) {
		if len(sections) == 0 {
			if sections, err = mutate.Sections(); err != nil {
				return err
			}
		}
		for _, section := range sections {
			err = errors.Join(err, mutate.Run(cmd.Context(), os.Stdout, section, *lines))
		}
		return err
	}
	return cmd
}
