// Package check runs the formatters, linters and tests.
package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// A Step is one check. It prints what it finds, and fails rather than skips when it cannot run.
type Step struct {
	Name, Summary string
	run           func(context.Context) error
}

// Steps are in running order: the quick ones first.
var Steps = []Step{
	{"gofmt", "Go is formatted", goFormat},
	{"forge-fmt", "Solidity is formatted", forgeFormat},
	{"shellcheck", "shell scripts", shellCheck},
	{"eslint", "JavaScript lint", eslint},
	{"tsc", "JavaScript's JSDoc types", typeScript},
	{"generated", "generated Go is up to date", generated},
	{"vet", "go vet, native and WebAssembly", goVet},
	{"lint", "golangci-lint, native and WebAssembly", goLint},
	{"released", "programs written against the last release still work", released},
	{"forge-lint", "Solidity lint", forgeLint},
	{"forge", "Foundry tests", forgeTest},
	{"go", "Go tests, with the import rules and parity against the EVM", goTest},
	{"wasm", "the tests of wasm/ and ui/ again, as WebAssembly under Node", wasmTest},
	{"browser", "browser tests", browserTest},
}

// Run runs the named steps, or all, to the end whatever fails, and then writes a summary to out.
func Run(ctx context.Context, out io.Writer, steps []Step, names []string) error {
	for _, name := range names {
		if !slices.ContainsFunc(steps, func(s Step) bool { return s.Name == name }) {
			return fmt.Errorf("no step is named %q; see ./build.sh test --help", name)
		}
	}

	summary := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	var rows, failed []string
	began := time.Now()
	for _, step := range steps {
		if len(names) > 0 && !slices.Contains(names, step.Name) {
			continue
		}
		fmt.Fprintf(out, "\n== %s: %s\n", step.Name, step.Summary)
		start := time.Now()
		err := step.run(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		result, reason := "ok", ""
		if err != nil {
			fmt.Fprintln(out, err)
			result, failed = "FAIL", append(failed, step.Name)
			reason, _, _ = strings.Cut(err.Error(), "\n")
		}
		rows = append(rows, fmt.Sprintf("%s\t%s\t%.1f s\t%s\n", result, step.Name, time.Since(start).Seconds(), reason))
	}

	fmt.Fprintf(summary, "\n%s\tin all\t%.1f s\t\n", strings.Join(rows, ""), time.Since(began).Seconds())
	if err := summary.Flush(); err != nil {
		return err
	}
	if len(failed) > 0 {
		return errors.New("some steps failed; to repeat them: ./build.sh test " + strings.Join(failed, " "))
	}
	return nil
}
