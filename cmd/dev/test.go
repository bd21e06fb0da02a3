package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"throne/cmd/dev/check"
)

func init() {
	help := "Run every check, or the named steps:\n"
	for _, step := range check.Steps {
		help += fmt.Sprintf("\n  %-11s %s", step.Name, step.Summary)
	}
	root.AddCommand(&cobra.Command{
		Use:     "test [STEP...]",
		Short:   "Run the formatters, linters and all tests",
		Long:    help,
		Example: "  ./build.sh test\n  ./build.sh test forge go",
		RunE: func(cmd *cobra.Command, names []string) error {
			return check.Run(cmd.Context(), os.Stdout, check.Steps, names)
		},
	})
}
