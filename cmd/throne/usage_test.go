package main

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var (
	exampleCall = regexp.MustCompile(`\bthrone ((?:'[^']*'|[^'>|)\n])*)`)
	shellWord   = regexp.MustCompile(`'[^']*'|\S+`)
)

func wholeRoot() *cobra.Command {
	root := newRoot()
	addBuiltIns(root)
	return root
}

// Each example is parsed as a command line, so one that a renamed flag has outdated fails.
func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	for queue := []*cobra.Command{wholeRoot()}; len(queue) > 0; queue = append(queue[1:], queue[0].Commands()...) {
		cmd := queue[0]
		help, _, _ := runCLI(t, append(strings.Fields(cmd.CommandPath())[1:], "--help")...)
		if !strings.Contains(cmd.Example, cmd.CommandPath()+" ") && !strings.HasSuffix(cmd.Example, cmd.CommandPath()) || !strings.Contains(help, cmd.Example) {
			t.Errorf("the help of %s has no example of it", cmd.CommandPath())
		}
		for _, call := range exampleCall.FindAllStringSubmatch(strings.ReplaceAll(cmd.Example, "\\\n", " "), -1) {
			if err := parseCommandLine(shellWord.FindAllString(call[1], -1)); err != nil {
				t.Errorf("%s: %v", call[0], err)
			}
		}
	}
}

func parseCommandLine(words []string) error {
	if comment := slices.Index(words, "#"); comment >= 0 {
		words = words[:comment]
	}
	cmd, rest, err := wholeRoot().Find(words)
	if err != nil {
		return err
	}
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	return errors.Join(cmd.ValidateArgs(cmd.Flags().Args()), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
}

func TestAWrongCommandLineIsToldWhatToType(t *testing.T) {
	for line, want := range map[string]string{
		"history":                  "For example: throne history GOLD",
		"tx stake GOLD 0.1":        `"side" not set; see throne tx stake --help`,
		"quote buy GOLD":           "usage: throne quote buy TICKER ETH_AMOUNT",
		"quote GOLD 0.1 --json":    "choose one of buy, sell",
		"list --challenged --frob": "see throne list --help",
	} {
		if stdout, stderr, code := runCLI(t, strings.Fields(line)...); code != 1 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("throne %s: exit %d\n%s%s", line, code, stdout, stderr)
		}
	}
}
