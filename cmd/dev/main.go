// Command dev builds, tests, runs, deploys and releases Throne. Run it as ./build.sh.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"throne/cmd/dev/toolchain"
	"throne/internal/terminal"
)

// Each command's file adds it to root.
var root = &cobra.Command{
	Use:               "build.sh",
	Short:             "Build, test, run, deploy and release Throne",
	SilenceUsage:      true,
	SilenceErrors:     true,
	CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
}

func init() {
	// build.sh goes straight to cmd/dev/generate, since this program may not build without it.
	root.AddCommand(&cobra.Command{
		Use:                "generate [--check] [FOLDER...]",
		Short:              "Rewrite the Go that comes from .vugu files and contract ABIs",
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			return toolchain.RunAtRoot(cmd.Context(), nil, "go", append([]string{"run", "./cmd/dev/generate"}, args...)...)
		},
	})
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if err := root.ExecuteContext(ctx); err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		fmt.Fprintln(terminal.NewWriter(os.Stderr), "error:", err) // it may quote a node
		os.Exit(1)
	}
}
