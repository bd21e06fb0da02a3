// Command throne does from a terminal what the site does. It signs only for `tx --send` and `keeper`.
package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"throne/internal/terminal"
)

// version is set by the linker in a release.
var version = "development build"

// commands holds a constructor for each subcommand, so that every run starts with fresh flags.
var commands []func() *cobra.Command

// register adds a subcommand. Each command's file calls it from init.
func register(command func() *cobra.Command) { commands = append(commands, command) }

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "throne",
		Short: "Read and act on thrones and vaults, and check Stock Tokens",
		Long: `Read and act on thrones and vaults, and check Stock Tokens.

Commands that read a chain take its addresses from a deployment.json: pass the file,
its URL or the site's URL as --deployment, or set ` + deploymentVariable + `.`,
		Example: `  throne status THRONE --deployment http://127.0.0.1:8080
  throne tx stake THRONE 0.1 --side reigning --from 0x…
  throne preview --challenger 0.03 --reigning 0.01 --side reigning --stake 0.01
  source <(throne completion bash)`,
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetVersionTemplate("throne {{.Version}}\n")
	root.SetFlagErrorFunc(pointToHelp)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		return pointToHelp(cmd, cmp.Or(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()))
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}

// run executes one command line and returns its exit code. No command can print a control sequence,
// as long as it writes to cobra's streams.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out, errOut := terminal.NewWriter(stdout), terminal.NewWriter(stderr)
	root := newRoot()
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args when given nil
	root.SetIn(stdin)
	root.SetOut(out)
	root.SetErr(errOut)
	addBuiltIns(root)
	err := root.ExecuteContext(ctx)
	if err == nil && ctx.Err() == nil { // after a signal, a write that nobody reads may still hold the stream
		err = out.Flush()
	}
	if err != nil {
		fmt.Fprintln(errOut, "throne:", err)
		return 1
	}
	return 0
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
