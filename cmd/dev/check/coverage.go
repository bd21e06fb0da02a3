package check

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"throne/cmd/dev/toolchain"
)

// Coverage fails unless a section's tests reach every line and branch of its contracts. "*" is all sections.
func Coverage(ctx context.Context, section string) error {
	scratch, err := os.MkdirTemp("", "throne-coverage-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	report := filepath.Join(scratch, "lcov.info")

	cmd, err := toolchain.Foundry(ctx, "forge", "coverage", "--report", "lcov", "--report-file", report)
	if err != nil {
		return err
	}
	toolchain.UseBuildDir(cmd, "coverage")
	others, err := otherSections(cmd.Dir, section)
	if err != nil {
		return err
	}
	// All of src stays, since one section's tests may deploy another's contracts by name.
	for _, other := range others {
		cmd.Args = append(cmd.Args, "--skip", "test/"+other+"/**", "--skip", "script/"+other+"/**")
	}
	if err := toolchain.Stream(cmd); err != nil {
		return err
	}
	lcov, err := os.ReadFile(report)
	if err != nil {
		return err
	}

	c := readCoverage(string(lcov), section)
	fmt.Printf("Covered %d of %d lines and %d of %d branches\n", c.lines.hit, c.lines.total, c.branches.hit, c.branches.total)
	if c.lines.total == 0 {
		return errors.New("the report holds no line of contracts/src")
	}
	if len(c.gaps) > 0 {
		return errors.New("never reached:\n  " + strings.Join(c.gaps, "\n  "))
	}
	return nil
}

func otherSections(contracts, section string) ([]string, error) {
	folders, err := os.ReadDir(filepath.Join(contracts, "src"))
	var others []string
	for _, folder := range folders {
		if section != "*" && folder.Name() != section {
			others = append(others, folder.Name())
		}
	}
	return others, err
}

type coverage struct {
	lines, branches ratio
	gaps            []string
}

type ratio struct{ hit, total int }

func readCoverage(lcov, section string) coverage {
	var c coverage
	var file string
	for _, record := range strings.Split(lcov, "\n") {
		kind, data, _ := strings.Cut(record, ":")
		if kind == "SF" {
			file = data
		}
		count, counted := map[string]*ratio{"DA": &c.lines, "BRDA": &c.branches}[kind]
		if !counted || !inSection(file, section) {
			continue
		}
		count.total++
		fields := strings.Split(data, ",")
		if hits := fields[len(fields)-1]; hits != "0" && hits != "-" {
			count.hit++
			continue
		}
		gap := "contracts/" + file + ":" + fields[0]
		if kind == "BRDA" {
			gap += " (a branch)"
		}
		c.gaps = append(c.gaps, gap)
	}
	c.gaps = slices.Compact(c.gaps)
	return c
}

func inSection(file, section string) bool {
	parts := strings.Split(path.Clean(file), "/")
	return len(parts) > 2 && parts[0] == "src" && (section == "*" || parts[1] == section)
}
