package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"throne/cmd/dev/toolchain"
)

func forgeFormat(ctx context.Context) error {
	cmd, err := toolchain.Foundry(ctx, "forge", "fmt", "--check", "src", "script", "test", "proofs")
	if err != nil {
		return err
	}
	return toolchain.Stream(cmd)
}

func forgeLint(ctx context.Context) error {
	return errors.Join(lintByProfile(ctx, "default", "src", "script"), lintByProfile(ctx, "tests", "test", "proofs"))
}

func lintByProfile(ctx context.Context, profile string, folders ...string) error {
	cmd, err := toolchain.Foundry(ctx, "forge", append([]string{"lint", "--deny", "warnings"}, folders...)...)
	if err != nil {
		return err
	}
	cmd.Env = append(cmd.Env, "FOUNDRY_PROFILE="+profile)
	toolchain.UseBuildDir(cmd, "lint") // it leaves artifacts without code, whose suites forge test would drop
	return toolchain.Stream(cmd)
}

func forgeTest(ctx context.Context) error {
	cmd, err := toolchain.Foundry(ctx, "forge", "test", "-vv", "--color", "never")
	if err != nil {
		return err
	}
	var report bytes.Buffer
	cmd.Stdout, cmd.Stderr = io.MultiWriter(os.Stdout, &report), os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("forge test: %w", err)
	}
	return requireEverySuite(os.DirFS(cmd.Dir), report.String())
}

var (
	suiteHeading = regexp.MustCompile(`(?m)^Ran [1-9]\d* tests? for (\S+):\w+$`)
	skippedTest  = regexp.MustCompile(`(?m)^\[SKIP.*$`)
)

// requireEverySuite catches the ways in which forge passes without having tested.
func requireEverySuite(contracts fs.FS, report string) error {
	var ran []string
	for _, match := range suiteHeading.FindAllStringSubmatch(report, -1) {
		ran = append(ran, match[1])
	}
	var failures []error
	for _, skipped := range skippedTest.FindAllString(report, -1) {
		failures = append(failures, errors.New("a test was skipped: "+skipped))
	}
	err := fs.WalkDir(contracts, "test", func(file string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(file, ".t.sol") && !slices.Contains(ran, file) {
			failures = append(failures, errors.New("contracts/"+file+" ran no test"))
		}
		return err
	})
	return errors.Join(append(failures, err)...)
}

// Deep runs a section's invariant suites by foundry.toml's deep profile. "*" is all sections.
func Deep(ctx context.Context, section string) error {
	cmd, err := toolchain.Foundry(ctx, "forge", "test", "--match-test", "^invariant", "--match-path", "test/"+section+"/**", "--color", "never")
	if err != nil {
		return err
	}
	var report bytes.Buffer
	cmd.Env = append(cmd.Env, "FOUNDRY_PROFILE=deep")
	cmd.Stdout, cmd.Stderr = io.MultiWriter(os.Stdout, &report), os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("forge test: %w", err)
	}
	if !suiteHeading.Match(report.Bytes()) {
		return errors.New("no invariant suite ran")
	}
	return nil
}
