package main

import (
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"throne/cmd/dev/internal/prove"
)

func init() {
	cmd := &cobra.Command{
		Use:   "prove [WORD...]",
		Short: "Prove the contracts' promises with Halmos, and require a reason for each finding of Slither",
		Long: "Prove the contracts' promises with Halmos, and require a reason for each finding of Slither.\n" +
			"Each proof must also fail on its mutants. It needs Python 3.11 or later.\n" +
			`With words, it runs only what has one of them in its name: a proof, its file, "solver" or "slither".`,
		Example: "  ./build.sh prove Settlement.sol slither",
	}
	jobs := cmd.Flags().Uint("jobs", uint(runtime.NumCPU()), "how many checks run at once")
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		return prove.Run(cmd.Context(), os.Stdout, words, max(1, int(*jobs)))
	}
	root.AddCommand(cmd)
}
