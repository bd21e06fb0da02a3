package mutate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

const listName = "mutants.txt"

// Sections lists those that have mutants.
func Sections() ([]string, error) {
	root, err := toolchain.Root()
	if err != nil {
		return nil, err
	}
	lists, err := filepath.Glob(filepath.Join(root, "contracts", "test", "*", listName))
	for i, path := range lists {
		lists[i] = filepath.Base(filepath.Dir(path))
	}
	return lists, err
}

// A trial is a mutant applied to its source.
type trial struct {
	mutant
	original, mutated string
	sourceLine        int
}

// load fails if any mutant no longer fits its source.
func load(root, section string) (skipped []string, trials []trial, err error) {
	path := filepath.Join("contracts", "test", section, listName)
	text, err := os.ReadFile(filepath.Join(root, path))
	if err != nil {
		return nil, nil, err
	}
	l, err := parseList(string(text))
	for _, m := range l.mutants {
		source, readErr := os.ReadFile(filepath.Join(root, "contracts", m.file))
		if readErr != nil {
			return nil, nil, readErr
		}
		mutated, line, applyErr := m.apply(string(source))
		trials, err = append(trials, trial{m, string(source), mutated, line}), errors.Join(err, applyErr)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return l.skipped, trials, nil
}

// Run tries a section's mutants, or only those that start on the given lines of its list, and reports each to out.
// It fails unless the tests kill every mutant but those declared equivalent.
func Run(ctx context.Context, out io.Writer, section string, lines []int) error {
	root, err := toolchain.Root()
	if err != nil {
		return err
	}
	skipped, trials, err := load(root, section)
	if err != nil {
		return err
	}
	trials = slices.DeleteFunc(trials, func(t trial) bool { return len(lines) > 0 && !slices.Contains(lines, t.line) })
	if len(trials) == 0 || len(trials) < len(lines) {
		return fmt.Errorf("%s has no such mutants; each is known by the line of its first \"-\"", section)
	}

	dir := filepath.Join(root, ".cache", "mutate", section)
	unlock, err := disk.Lock(dir + ".lock")
	if err != nil {
		return err
	}
	defer unlock()
	project, err := newScratch(ctx, dir, section, skipped)
	if err != nil {
		return err
	}
	toolchain.Progress("Testing %s unchanged, without the optimizer", section)
	if failed, report, err := project.test(ctx); err != nil || failed != "" {
		return errors.Join(fmt.Errorf("the tests must pass before any mutation\n%s", report), err)
	}

	tally := map[verdict]int{}
	for i, t := range trials {
		result, detail := t.run(ctx, project)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		tally[result]++
		fmt.Fprintf(out, "%3d/%d  %-10s  %s:%d  %s:%d  %s\n", i+1, len(trials), result, listName, t.line, filepath.Base(t.file), t.sourceLine, detail)
	}
	fmt.Fprintf(out, "%s: %d mutants: %d killed, %d declared equivalent, %d survived, %d errors\n",
		section, len(trials), tally[killed], tally[equivalent], tally[survived], tally[broken])
	if tally[survived]+tally[broken] > 0 {
		return fmt.Errorf("%s: %d mutants survived and %d are faulty", section, tally[survived], tally[broken])
	}
	return nil
}

type verdict string

const (
	killed     verdict = "killed"
	equivalent verdict = "equivalent"
	survived   verdict = "SURVIVED"
	broken     verdict = "ERROR"
)

func (t trial) run(ctx context.Context, project scratch) (result verdict, detail string) {
	if err := project.write(t.file, t.mutated); err != nil {
		return broken, err.Error()
	}
	failed, _, err := project.test(ctx)
	switch err = errors.Join(err, project.write(t.file, t.original)); {
	case err != nil:
		return broken, err.Error()
	case failed != "" && t.equivalent != "":
		return broken, "declared equivalent, but " + failed + " tells the difference"
	case failed != "":
		return killed, "by " + failed
	case t.equivalent != "":
		return equivalent, t.equivalent
	}
	return survived, t.old + "  ->  " + t.new
}
