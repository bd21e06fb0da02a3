package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// withArgsOfUse makes cmd take one argument for each word after its name in Use. A word in brackets may be left out.
func withArgsOfUse(cmd *cobra.Command) *cobra.Command {
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if most := len(strings.Fields(cmd.Use)) - 1; len(args) > most || len(args) < most-strings.Count(cmd.Use, "[") {
			example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
			return fmt.Errorf("usage: %s\nFor example: %s", cmd.UseLine(), example)
		}
		return nil
	}
	return cmd
}

// pointToHelp gives a mistake in the flags, if there is one, its next step.
func pointToHelp(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// commandGroup makes cmd list its subcommands, and refuse any other word.
func commandGroup(cmd *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	cmd.FParseErrWhitelist.UnknownFlags = true // a mistyped subcommand is the fault, and not its flags
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		var names []string
		for _, subcommand := range cmd.Commands() {
			names = append(names, subcommand.Name())
		}
		return fmt.Errorf("unknown command %q for %q: choose one of %s", args[0], cmd.CommandPath(), strings.Join(names, ", "))
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	cmd.AddCommand(subcommands...)
	return cmd
}

// progressLines writes a line to stderr for each tenth of a job.
func progressLines(cmd *cobra.Command, job, unit string) func(done, total uint64) {
	shown := -1
	return func(done, total uint64) {
		if tenth := int(10 * done / max(total, 1)); tenth != shown {
			shown = tenth
			cmd.PrintErrf("%s: %d of %d %s\n", job, done, total, unit)
		}
	}
}

// addBuiltIns adds cobra's own commands, and gives them the examples that they lack. They keep root's output as it is now.
func addBuiltIns(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  throne help quote buy"
		case "completion":
			cmd.Example = "  source <(throne completion bash)"
			for _, shell := range cmd.Commands() {
				shell.Example = "  " + shell.CommandPath() + " > throne." + shell.Name()
			}
		}
	}
}
